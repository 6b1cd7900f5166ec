/* The table's page: fits each panel to the screen, and gives the whole screen to those who have just fallen. */
"use strict";

var FALL_LASTS = 6000;
var SMALLEST = 0.3; // of a panel's own type size

/* Gives each panel of the TV the largest type in which all of it shows. Old news is dropped first. */
function fit() {
  all("[data-fit]", document).forEach(function (panel) {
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

var falls = [], fallsEnd; // the identities of those on the screen

/* Adds any new falls to the notice, and takes off it those that have been undone. */
function showFalls() {
  var fresh = newHappenings().filter(function (it) { return it.hasAttribute("data-headline"); });
  var standing = all("[data-headline]").filter(function (it) {
    return fresh.indexOf(it) >= 0 || falls.indexOf(identityOf(it)) >= 0;
  });
  if (fresh.length || standing.length < falls.length) setFalls(standing.reverse());
  if (fresh.length) {
    clearTimeout(fallsEnd);
    fallsEnd = setTimeout(function () { setFalls([]); }, FALL_LASTS);
  }
}

function setFalls(lines) {
  var notice = byId("moment");
  falls = lines.map(identityOf);
  notice.textContent = "";
  lines.forEach(function (line) {
    var fall = notice.appendChild(document.createElement("div"));
    addLine(fall, "name", line.getAttribute("data-who"));
    addLine(fall, "what", line.getAttribute("data-headline"));
  });
  notice.className = lines.length > 1 ? "several" : "";
}

function addLine(parent, className, text) {
  var line = parent.appendChild(document.createElement("p"));
  line.className = className;
  line.dir = "auto";
  line.textContent = text;
}

function update(html) {
  show(html);
  showFalls();
  fit();
  speak(newAnnouncements());
}

function askForCode() {
  location.replace("/");
}

window.addEventListener("resize", fit);
fit();
follow(update, askForCode);
