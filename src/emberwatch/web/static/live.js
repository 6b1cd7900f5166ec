/* Keeps a page up to date, for tv.js and phone.js. None of them holds a rule: the server renders every view.
   All three are ES5 with XMLHttpRequest, so that a TV's browser can run them. */
"use strict";

var POLL_TIMEOUT = 26000; // a little longer than the server holds a poll
var ANSWER_TIMEOUT = 5000;
var RETRY_AFTER = 1000;
var GONE_RETRY_AFTER = 5000;
var NEWS_LASTS = 30; // seconds, so that a page which has slept does not announce what is long past
var NO_SUCH_LINK = "This link does not work just now. Try again later, or ask the referee.";

var root = document.documentElement;
var view = byId("view");
var link = view.getAttribute("data-link");

function byId(id) {
  return document.getElementById(id);
}

function all(selector, within) {
  return Array.prototype.slice.call((within || view).querySelectorAll(selector));
}

/* Sets an element's text only if it differs: a screen reader repeats a live region whenever it is written to. */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/* Calls back once, with a status of 0 if no answer came: it failed, timed out or was aborted by the browser. */
function request(method, path, body, timeout, done) {
  var xhr = new XMLHttpRequest();
  xhr.open(method, link + path);
  xhr.timeout = timeout;
  xhr.onloadend = function () { done(xhr); };
  if (body) xhr.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
  xhr.send(body);
  return xhr;
}

// Following the game

var newsSince = Number(view.getAttribute("data-time")); // by the server's clock

/* Polls for good. Calls `onView` with the HTML of each new view, and `onGone` while the link does not work. */
function follow(onView, onGone) {
  var version = view.getAttribute("data-version"), polling, nextPoll;

  function poll(seen) {
    stop();
    polling = request("GET", "/view?seen=" + seen, null, seen ? POLL_TIMEOUT : ANSWER_TIMEOUT, function (xhr) {
      if (xhr.status === 200 || xhr.status === 204) {
        if (xhr.status === 200 && xhr.getResponseHeader("X-Version") !== version) {
          version = xhr.getResponseHeader("X-Version");
          newsSince = Math.max(newsSince, xhr.getResponseHeader("X-Time") - NEWS_LASTS);
          onView(xhr.responseText);
        }
        setStale("");
        poll(version);
      } else if (xhr.status === 404) {
        version = "";
        setStale(NO_SUCH_LINK);
        nextPoll = setTimeout(catchUp, GONE_RETRY_AFTER);
        onGone();
      } else {
        setStale("Out of date. Reconnecting…");
        nextPoll = setTimeout(catchUp, RETRY_AFTER);
      }
    });
  }

  /* Asks with no version, which the server answers at once. */
  function catchUp() {
    if (!document.hidden) poll("");
  }

  function stop() {
    clearTimeout(nextPoll);
    if (!polling) return;
    polling.onloadend = null;
    polling.abort();
  }

  function restart() {
    stop();
    setStale("Out of date. Catching up…");
    catchUp();
  }

  document.addEventListener("visibilitychange", restart);
  window.addEventListener("offline", restart);
  window.addEventListener("online", restart);
  window.addEventListener("pageshow", function (event) { if (event.persisted) restart(); });
  poll(version);
}

function setStale(message) {
  root.classList[message ? "add" : "remove"]("stale");
  write(byId("connection"), message);
}

// Showing a view

function show(html) {
  var fresh = document.createElement("div");
  fresh.innerHTML = html;
  morph(view, fresh);
}

/* Changes only what differs, which keeps focus, typed text, chosen dice and a screen reader's place. */
function morph(old, fresh) {
  var at = old.firstChild;
  Array.prototype.slice.call(fresh.childNodes).forEach(function (wanted) {
    var match = at;
    while (wanted.id && match && match.id !== wanted.id) match = match.nextSibling;
    if (!match || match.nodeName !== wanted.nodeName || match.id !== wanted.id) {
      old.insertBefore(wanted, at);
      return;
    }
    removeUpTo(match);
    at = match.nextSibling;
    if (match.nodeType === Node.ELEMENT_NODE) {
      copyAttributes(match, wanted);
      morph(match, wanted);
    } else if (match.nodeValue !== wanted.nodeValue) {
      match.nodeValue = wanted.nodeValue;
    }
  });
  removeUpTo(null);

  function removeUpTo(end) {
    while (at !== end) {
      var next = at.nextSibling;
      old.removeChild(at);
      at = next;
    }
  }
}

function copyAttributes(old, fresh) {
  Array.prototype.slice.call(old.attributes).forEach(function (it) {
    if (!fresh.hasAttribute(it.name) && it.name !== "open") old.removeAttribute(it.name);
  });
  Array.prototype.slice.call(fresh.attributes).forEach(function (it) {
    if (old.getAttribute(it.name) !== it.value) old.setAttribute(it.name, it.value);
  });
}

// What is new in a view

var seenHappenings = {}, announced = {};

/* Returns the happenings that were played lately, since the page opened, and that no earlier view held. */
function newHappenings() {
  var fresh = all("[data-happening]").filter(function (it) {
    return !seenHappenings[identityOf(it)] && identityOf(it) > newsSince;
  });
  all("[data-happening]").forEach(function (it) { seenHappenings[identityOf(it)] = true; });
  return fresh;
}

/* Returns when its step was played, which is what identifies it. */
function identityOf(happening) {
  return happening.getAttribute("data-happening");
}

/* Returns the elements whose announcement differs from that in the last view. */
function newAnnouncements() {
  var before = announced;
  announced = {};
  return all("[data-announce]").filter(function (it) {
    announced[it.id] = announcementOf(it);
    return announced[it.id] && announced[it.id] !== before[it.id];
  });
}

function announcementOf(element) {
  return element.getAttribute("data-announce");
}

/* Has a screen reader say them. */
function speak(elements) {
  if (elements.length) byId("spoken").textContent = elements.map(announcementOf).join(". ");
}

// Nothing that the page opens with is new.
newHappenings();
newAnnouncements();
