/* Keeps a page up to date, and sends a player's taps. It holds no rule: the server renders every view.
   It is ES5 with XMLHttpRequest, so that a TV's browser can run it. */
(function () {
  "use strict";

  var POLL_TIMEOUT = 26000; // a little longer than the server holds a poll
  var ANSWER_TIMEOUT = 5000;
  var RETRY_AFTER = 1000;
  var GONE_RETRY_AFTER = 5000;
  var TAP_LASTS = 120000; // or a phone left open would spend tonight's dice next week
  var MOMENT_LASTS = 6000;
  var NOTICE_LASTS = 6000;
  var SMALLEST = 0.3; // of a panel's own type size

  var NO_SUCH_LINK = "This link does not work just now. Try again later, or ask the referee.";

  var root = document.documentElement;
  var view = byId("view");
  var link = view.getAttribute("data-link");
  var version = view.getAttribute("data-version");

  function byId(id) {
    return document.getElementById(id);
  }

  function all(selector, within) {
    return Array.prototype.slice.call((within || view).querySelectorAll(selector));
  }

  /* A screen reader repeats a live region whenever it is written to. */
  function write(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  /* Calls back once, with a status of 0 if no answer came. */
  function request(method, path, body, timeout, done) {
    var xhr = new XMLHttpRequest();
    xhr.open(method, link + path);
    xhr.timeout = timeout;
    xhr.onload = xhr.onerror = xhr.ontimeout = function () { done(xhr); };
    if (body) xhr.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    xhr.send(body);
    return xhr;
  }

  // Following the game

  var polling, nextPoll;

  function poll(seen) {
    stopPolling();
    polling = request("GET", "/view?seen=" + seen, null, seen ? POLL_TIMEOUT : ANSWER_TIMEOUT, function (xhr) {
      if (xhr.status === 200 || xhr.status === 204) {
        if (xhr.status === 200) show(xhr.responseText, xhr.getResponseHeader("X-Version"));
        setStale("");
        poll(version);
      } else if (xhr.status === 404) {
        show("", "");
        setStale(NO_SUCH_LINK);
        nextPoll = setTimeout(catchUp, GONE_RETRY_AFTER);
      } else {
        setStale("Out of date. Reconnecting…");
        nextPoll = setTimeout(catchUp, RETRY_AFTER);
      }
    });
  }

  /* With no version, the server answers at once. */
  function catchUp() {
    if (!document.hidden) poll("");
  }

  function stopPolling() {
    clearTimeout(nextPoll);
    if (polling) polling.abort();
  }

  function setStale(message) {
    root.classList[message ? "add" : "remove"]("stale");
    write(byId("connection"), message);
  }

  function mistrust() {
    stopPolling();
    setStale("Out of date. Catching up…");
    catchUp();
  }

  // Showing a view

  function show(html, newVersion) {
    if (newVersion === version) return;
    var fresh = document.createElement("div");
    var moments = all("[data-moment]").map(textOf);
    version = newVersion;
    fresh.innerHTML = html;
    morph(view, fresh);
    countDice();
    fit();
    if (html) announce();
    markMoment(moments);
  }

  function textOf(element) {
    return element.textContent.replace(/\s+/g, " ").trim();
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
      if (!fresh.hasAttribute(it.name)) old.removeAttribute(it.name);
    });
    Array.prototype.slice.call(fresh.attributes).forEach(function (it) {
      if (old.getAttribute(it.name) !== it.value) old.setAttribute(it.name, it.value);
    });
  }

  /* Gives each panel of the TV the largest type in which all of it shows. Old news is dropped first. */
  function fit() {
    all("[data-fit]").forEach(function (panel) {
      var spare = all("[data-spare]", panel);
      panel.style.fontSize = "";
      spare.forEach(function (it) { it.hidden = false; });
      while (spare.length && overflows(panel)) spare.pop().hidden = true;
      var largest = parseFloat(getComputedStyle(panel).fontSize);
      for (var share = 0.96; share > SMALLEST && overflows(panel); share *= 0.96) {
        panel.style.fontSize = largest * share + "px";
      }
    });
  }

  function overflows(panel) {
    return [panel].concat(all(".member", panel)).some(function (it) {
      return it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1;
    });
  }

  function announcements() {
    var texts = {};
    all("[data-announce]").forEach(function (it) { texts[it.id] = it.getAttribute("data-announce"); });
    return texts;
  }

  function linesTold() {
    var latest = all("[data-told]")[0];
    return latest ? Number(latest.getAttribute("data-told")) : 0;
  }

  // As of the last view that held the game, so that a link which works again repeats nothing.
  var said = announcements(), toldBefore = linesTold();

  /* An undo brings back an earlier told line, or an old request below those that are known. */
  function hasComeBack(element) {
    if (element.id in said) return false;
    if (element.hasAttribute("data-told")) return linesTold() < toldBefore;
    var rows = all("#sent li");
    return rows.slice(0, rows.indexOf(element) + 1).some(function (row) { return row.id in said; });
  }

  /* Says only what has changed, and only what the page marks as worth saying. The topmost notice is shown. */
  function announce() {
    var now = announcements(), spoken = [], notice = "";
    Object.keys(now).forEach(function (id) {
      var element = byId(id);
      if (!now[id] || now[id] === said[id] || hasComeBack(element)) return;
      if (element.hasAttribute("data-notice") && !notice) notice = now[id];
      else spoken.push(now[id]);
      if (element.hasAttribute("data-buzz") && navigator.vibrate) navigator.vibrate(200);
    });
    said = now;
    toldBefore = linesTold();
    if (notice) notify(notice);
    if (spoken.length) byId("spoken").textContent = spoken.join(". ");
  }

  var momentEnds;

  /* An undo brings older lines back at the far end of the list, and those are not news. */
  function markMoment(before) {
    var lines = all(".lately li"), screen = byId("moment");
    var fresh = all("[data-moment]").filter(function (line) {
      var index = before.indexOf(textOf(line));
      if (index >= 0) before.splice(index, 1);
      return index < 0 && lines.indexOf(line) < lines.length / 2;
    });
    if (!screen || !fresh.length) return;
    screen.textContent = "";
    fresh.forEach(function (line) {
      add(screen, "name", line.getAttribute("data-who"));
      add(screen, "what", line.getAttribute("data-moment"));
    });
    screen.className = fresh.length > 1 ? "several" : "";
    root.classList.add("in-a-moment");
    clearTimeout(momentEnds);
    momentEnds = setTimeout(function () { root.classList.remove("in-a-moment"); }, MOMENT_LASTS);
  }

  function add(parent, className, text) {
    var line = parent.appendChild(document.createElement("p"));
    line.className = className;
    line.textContent = text;
  }

  // A player's taps

  var taps = [], isStuck = false, noticeEnds;

  function notify(text, isProblem) {
    var notice = byId("notice");
    write(notice, text);
    notice.className = isProblem ? "problem" : "";
    clearTimeout(noticeEnds);
    if (!isStuck) noticeEnds = setTimeout(function () { write(notice, ""); }, NOTICE_LASTS);
  }

  function chosenDice(form) {
    return all("input[form='" + form.id + "']:checked");
  }

  function countDice() {
    all("form[data-dice]").forEach(function (form) {
      var count = chosenDice(form).length;
      all(".count", form).forEach(function (it) { write(it, count ? " " + count : ""); });
      all("button", form).forEach(function (it) { it.setAttribute("aria-disabled", String(!count)); });
    });
  }

  function newId() {
    return Array.prototype.join.call(crypto.getRandomValues(new Uint32Array(2)), "-");
  }

  function submit(form, button) {
    var fields = { tap: newId() }, dice = chosenDice(form);
    all("input[name]", form).concat(button).forEach(function (it) { fields[it.name] = it.value; });
    if (form.hasAttribute("data-dice")) fields.amount = dice.length;
    if (fields.amount === 0) return notify("Tap the dice first.", true);
    if (isStuck) return; // or tapping again in frustration would spend twice
    var body = Object.keys(fields).map(function (name) { return name + "=" + encodeURIComponent(fields[name]); });
    var typed = all("input[type=text]", form).map(function (it) { return { input: it, text: it.value }; });
    form.reset();
    countDice();
    if (taps.push({ body: body.join("&"), typed: typed, dice: dice, at: Date.now() }) === 1) send();
  }

  /* One at a time, in order. A retry is the very same body, so the server knows it by its id. */
  function send() {
    if (Date.now() - taps[0].at > TAP_LASTS) {
      taps = [];
      isStuck = false;
      notify("Your last tap may not have got through. Look under Your requests.", true);
      return;
    }
    request("POST", "/act", taps[0].body, ANSWER_TIMEOUT, function (xhr) {
      var wasStuck = isStuck;
      isStuck = xhr.status === 0 || xhr.status === 429 || xhr.status >= 500;
      if (isStuck) {
        notify("Your last tap has not got through. Trying again…", true);
        setTimeout(send, RETRY_AFTER);
        return;
      }
      var tap = taps.shift();
      if (xhr.status >= 400) {
        tap.typed.forEach(function (it) { it.input.value = it.input.value || it.text; });
        tap.dice.forEach(function (it) { it.checked = true; });
        countDice();
        notify(xhr.status === 404 ? NO_SUCH_LINK : xhr.responseText, true);
      } else if (wasStuck) {
        notify("Your last tap got through.");
      }
      if (taps.length) send();
    });
  }

  // Enter in a field clicks its form's first button, so this hears of every submission.
  view.addEventListener("click", function (event) {
    var button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    submit(button.form, button);
  });
  view.addEventListener("keydown", function (event) {
    var field = event.target, hint = field.type === "text" && field.form.getAttribute("data-hint");
    if (hint && event.key === "Enter") notify(hint);
  });
  view.addEventListener("change", countDice);
  document.addEventListener("visibilitychange", mistrust);
  window.addEventListener("offline", mistrust);
  window.addEventListener("online", mistrust);
  window.addEventListener("pageshow", function (event) { if (event.persisted) mistrust(); });
  window.addEventListener("resize", fit);

  countDice();
  fit();
  poll(version);
})();
