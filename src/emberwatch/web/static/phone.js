/* A player's page: sends each tap once, keeps the page still under a finger, and tells them what is new. */
"use strict";

var DOUBLE_TAP = 400; // a second tap within this is a slip
var LONGEST_PRESS = 2000; // or a resting thumb would keep the page out of date
var TAP_LASTS = 120000; // or a phone left open would spend tonight's dice next week
var NOTICE_LASTS = 6000;
var SENDING = "Sending…";
var RETRYING = "Your last tap has not got through. Trying again…";

// The notice at the foot

var notice = byId("notice"), noticeEnds;

/* Shows a message. It stays for as long as a tap is unanswered. */
function notify(text, isProblem) {
  write(notice, text);
  notice.className = isProblem ? "problem" : "";
  clearTimeout(noticeEnds);
  if (!tap) noticeEnds = setTimeout(closeNotice, NOTICE_LASTS);
}

/* Fades the notice, which meanwhile still shields the button under it. */
function closeNotice() {
  notice.classList.add("closing");
  clearTimeout(noticeEnds);
  noticeEnds = setTimeout(function () { write(notice, ""); }, DOUBLE_TAP);
}

// Updates

var isHeld = false, holdEnds, heldView = null;

/* Keeps updates off the page for a while, so that no button slides under a finger. */
function hold(length) {
  clearTimeout(holdEnds);
  isHeld = true;
  holdEnds = setTimeout(function () {
    isHeld = false;
    if (heldView !== null) update(heldView);
  }, length);
}

function update(html) {
  heldView = isHeld ? html : null;
  if (isHeld) return;
  var focused = document.activeElement, section = focused.closest("[tabindex]");
  show(html);
  // The control that was just used may have gone, or have nothing left to spend.
  if (section && (focused.disabled || !view.contains(focused))) {
    (view.contains(section) ? section : view).focus({ preventScroll: true });
  }
  markControls();
  if (html) announce(); // so that a link which works again repeats nothing
}

/* Shows a new told line, or else the first new notice. A screen reader hears the rest of what is new. */
function announce() {
  var known = announced;
  var news = newAnnouncements().filter(function (it) { return !hasComeBack(it, known); });
  var told = newHappenings().filter(matching(".told"))[0];
  var shown = told || news.filter(matching("[data-notice]"))[0];
  if (shown) notify(told ? "The referee says: " + told.textContent : announcementOf(shown));
  speak(news.filter(function (it) { return it !== shown; }));
  if (navigator.vibrate && (told || news.some(matching("[data-buzz]")))) navigator.vibrate(200);
}

/* Tells whether it is an old request that an undo has brought back, below those that are known. */
function hasComeBack(element, known) {
  var rows = all("#sent li"), above = rows.slice(0, Math.max(0, rows.indexOf(element)));
  return !(element.id in known) && above.some(function (row) { return row.id in known; });
}

function matching(selector) {
  return function (element) { return element.matches(selector); };
}

// Taps

var tap = null; // the one that is unanswered: its body, when it was made, and whether it has been sent before
var pressed = {}; // the button that sent the last tap, and when it was last pressed

function chosenDice(form) {
  return all("input[form='" + form.id + "']:checked");
}

/* Writes the number of chosen dice on their buttons, and marks the button whose tap is on its way. */
function markControls() {
  all("form[data-dice]").forEach(function (form) {
    var count = chosenDice(form).length;
    all(".count", form).forEach(function (it) { write(it, count ? " " + count : ""); });
    all("button", form).forEach(function (it) { it.setAttribute("aria-disabled", String(!count)); });
  });
  root.classList.toggle("sending", Boolean(tap));
  if (pressed.button) pressed.button.setAttribute("aria-busy", String(Boolean(tap)));
}

function newId() {
  return Array.prototype.join.call(crypto.getRandomValues(new Uint32Array(2)), "-");
}

function press(button, at) {
  var form = button.form, fields = { tap: newId() };
  if (button === pressed.button && at - pressed.at < DOUBLE_TAP) {
    pressed.at = at;
    return;
  }
  if (tap) return notify(tap.isRetry ? RETRYING : SENDING, tap.isRetry);
  all("input[name], select", form).concat(button).forEach(function (it) { fields[it.name] = it.value; });
  if (form.hasAttribute("data-dice")) fields.amount = chosenDice(form).length;
  if (fields.amount === 0) return notify("Tap the dice first.");
  var body = Object.keys(fields).map(function (name) { return name + "=" + encodeURIComponent(fields[name]); });
  pressed = { button: button, at: at };
  setTap({ body: body.join("&"), at: Date.now() });
  notify(SENDING);
  send(form);
}

/* Sends the tap until it is answered. A retry is the very same body, so the server knows it by its id. */
function send(form) {
  if (Date.now() - tap.at > TAP_LASTS) {
    setTap(null);
    return notify("Your last tap may not have got through. Look under Your requests.", true);
  }
  request("POST", "/act", tap.body, ANSWER_TIMEOUT, function (xhr) {
    if (xhr.status === 0 || xhr.status === 429 || xhr.status >= 500) {
      tap.isRetry = true;
      notify(RETRYING, true);
      return setTimeout(send, RETRY_AFTER, form);
    }
    var wasRetried = tap.isRetry;
    if (form && xhr.status < 400) form.reset();
    setTap(null);
    if (xhr.status !== 204) notify(xhr.status === 404 ? NO_SUCH_LINK : xhr.responseText, true);
    else if (wasRetried) notify("Your last tap got through.");
    else if (notice.textContent === SENDING) closeNotice();
    else noticeEnds = setTimeout(closeNotice, NOTICE_LASTS);
  });
}

/* Keeps the unanswered tap where a reload will find it. */
function setTap(unanswered) {
  tap = unanswered;
  markControls();
  try {
    if (tap) localStorage.setItem(link, JSON.stringify(tap));
    else localStorage.removeItem(link);
  } catch (error) {
    // The browser is set to store nothing. Taps still work.
  }
}

function resumeTap() {
  try {
    tap = JSON.parse(localStorage.getItem(link));
  } catch (error) {
    return;
  }
  if (!tap) return;
  tap.isRetry = true;
  notify(SENDING);
  send(null);
}

/* Turns a roll negative, or back: an iPhone's keypad has no minus. */
function changeSign(field) {
  field.value = field.value[0] === "-" ? field.value.slice(1) : "-" + field.value;
  field.focus();
}

// Enter in a field clicks its form's first button, so this hears of every submission.
view.addEventListener("click", function (event) {
  var button = event.target.closest("button");
  if (!button) return;
  event.preventDefault();
  if (button.hasAttribute("data-sign")) return changeSign(button.form.elements.amount);
  hold(DOUBLE_TAP);
  press(button, event.timeStamp);
});
view.addEventListener("keydown", function (event) {
  var field = event.target;
  if (event.key !== "Enter") return;
  if (field.type === "checkbox") {
    event.preventDefault();
    field.click();
  } else if (field.type === "text" && field.form.hasAttribute("data-hint")) {
    notify(field.form.getAttribute("data-hint"));
  }
});
view.addEventListener("input", function () { pressed.at = -Infinity; }); // what follows is another action
view.addEventListener("change", markControls);
notice.addEventListener("click", closeNotice);
document.addEventListener("touchstart", function () { hold(LONGEST_PRESS); });
document.addEventListener("touchend", function () { hold(DOUBLE_TAP); });
document.addEventListener("touchcancel", function () { hold(0); });

resumeTap();
markControls();
follow(update, function () { update(""); });
