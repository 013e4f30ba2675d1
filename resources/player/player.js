// Shows the moments that adaviz drew; it works nothing out about boosting.
// It starts every player that has not been started, since a notebook may run it anywhere in the page.
document.querySelectorAll("[data-adaviz]").forEach(async (root) => {
  const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const packed = new Blob([bytes(root.dataset.adaviz)]).stream();
  delete root.dataset.adaviz;
  const run = await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).json();
  const { pieces, moments, chapters, words } = run;
  const STEPS = 4, MOST_EASED = 600, SWIPE = 40;

  const icon = (path) => `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg>`;
  const button = (name, inside = "") => `<button type="button" class="av-${name}">${inside}</button>`;
  root.innerHTML = `<div class="av-grid"><select class="av-chapters"></select>
    <svg class="av-canvas" role="img"></svg><svg class="av-card"></svg>
    <div class="av-timeline" role="slider" tabindex="0"><img alt=""><svg class="av-cursor"></svg></div>
    <div class="av-buttons">${button("back", icon("M8 3 3 8l5 5m5-10-5 5 5 5"))}${button("previous", icon("M10 3 5 8l5 5"))}
    ${button("play")}${button("next")}${button("forward", icon("m8 3 5 5-5 5M3 3l5 5-5 5"))}</div>
    <div class="av-note"><span></span><span class="av-keys"></span></div></div>`;
  const part = (name) => root.querySelector(`.av-${name}`);
  const label = (name, text) => part(name).setAttribute("aria-label", text);
  for (const name of ["back", "previous", "forward"]) label(name, (part(name).title = words[name]));
  for (const name of ["timeline", "chapters"]) label(name, words[name]);
  part("chapters").append(...chapters.map((chapter) => new Option(chapter.title)));
  root.classList.toggle("av-lecture", Boolean(chapters[0].title));
  part("keys").textContent = words.keys;
  root.tabIndex = 0;

  let at = 0, timer = 0, sizes = new Map(), opened = null;
  const last = moments.length - 1;

  function markup(number) {
    const piece = pieces[number];
    if (piece[0] !== "*") return piece;
    const [placed, kinds, coded] = JSON.parse(piece.slice(1)); // as Recorder.stamp writes them
    const [places, codes] = [pieces[placed], coded].map((text) => new Int16Array(bytes(text).buffer));
    const markers = Array.from(codes, (code, index) => {
      const [shape, depth] = kinds[code], x = places[index] / STEPS, y = places[codes.length + index] / STEPS;
      return { depth, text: `<g class="av-marker" transform="translate(${x} ${y})">${pieces[shape]}</g>` };
    });
    return markers.sort((a, b) => b.depth - a.depth).map((marker) => marker.text).join("");
  }

  // A point that stays where it was grows or shrinks from its earlier size.
  function easeMarkers(eased) {
    const shapes = part("canvas").querySelectorAll(".av-marker > path[fill]"), before = sizes;
    sizes = new Map();
    if (shapes.length > MOST_EASED) return;
    const found = [...shapes].map((shape) => [shape.parentNode, shape.getBBox().width]);
    for (const [marker, size] of found) {
      const place = marker.getAttribute("transform"), ratio = before.get(place) / size;
      sizes.set(place, size);
      if (eased && ratio && ratio !== 1)
        for (const shape of marker.children) shape.animate({ scale: [ratio, 1] }, { duration: 500, easing: "ease" });
    }
  }

  function open(chapter) {
    opened = chapter;
    for (const [name, size] of Object.entries(chapter.sizes)) part(name).setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    part("timeline").hidden = !chapter.timeline;
    if (chapter.timeline) part("timeline").firstChild.src = chapter.timeline;
    part("chapters").selectedIndex = chapters.indexOf(chapter);
    const width = 1.15 * chapter.sizes.canvas[0]; // beside a card of 330, so that both columns are about as high
    root.style.setProperty("--share", `${width}fr`);
    root.style.setProperty("--aspect", (width + 330) / (chapter.title ? 565 : 520));
  }

  function show(index, eased = false) {
    const moment = moments[(at = Math.min(Math.max(index, 0), last))];
    if (chapters[moment.chapter] !== opened) open(chapters[moment.chapter]);
    for (const name of Object.keys(opened.sizes)) part(name).innerHTML = moment[name].map(markup).join("");
    easeMarkers(eased && !matchMedia("(prefers-reduced-motion: reduce)").matches);
    label("canvas", moment.name);
    const note = opened.timeline ? run.note : moment.name; // without a card, nothing else names the moment
    part("note").firstChild.textContent = [opened.note, note].filter(Boolean).join(" · ");
    const slider = { valuemin: 0, valuemax: moments[last].round, valuenow: moment.round, valuetext: moment.name };
    for (const [name, value] of Object.entries(slider)) part("timeline").setAttribute(`aria-${name}`, value);
    part("next").textContent = at < last ? moment.next : words.next;
    part("play").textContent = timer ? words.pause : words.play;
    const spent = { back: !at, previous: !at, play: !last, next: at === last, forward: at === last };
    for (const [name, off] of Object.entries(spent)) part(name).setAttribute("aria-disabled", off);
  }

  function go(index, eased = true) {
    clearTimeout(timer);
    timer = 0;
    show(index, eased);
  }

  function advance() {
    const { play, seconds } = moments[at], index = Math.min(play, last);
    timer = index < last && root.isConnected ? setTimeout(advance, 1000 * seconds) : 0;
    show(index, seconds > 0.5);
  }

  const actions = {
    play() {
      if (timer) return go(at);
      if (at === last) show(0);
      advance();
    },
    next: () => go(at + 1),
    previous: () => go(at - 1),
    forward: () => go(at < last ? moments.findIndex((each, index) => index > at && each.rests) : at),
    back: () => go(moments.findLastIndex((each, index) => index < at && each.rests)),
    first: () => go(0, false),
    last: () => go(last, false),
  };
  for (const name of ["back", "previous", "play", "next", "forward"]) part(name).onclick = actions[name];

  // Ahead of a notebook, which has other uses for these keys and keeps all the rest.
  // A page that is only the player takes them wherever the focus is.
  const alone = document.documentElement.matches(".adaviz-page");
  window.addEventListener("keydown", (event) => {
    if (!alone && !event.composedPath().includes(root)) return;
    const arrows = event.shiftKey ? ["previous", "next"] : ["back", "forward"];
    const keys = { ArrowLeft: arrows[0], ArrowRight: arrows[1], PageUp: "previous", PageDown: "next" };
    const action = { ...keys, Home: "first", End: "last", " ": "play" }[event.key];
    const pressing = event.key === " " && event.target.matches("button:focus-visible");
    if (!action || pressing || event.target.matches("select") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    actions[action]();
  }, true);
  // After a click the keys belong to the player, not to the button that was clicked.
  root.addEventListener("click", (event) => event.detail && !event.target.closest("select") && root.focus({ preventScroll: true }));
  part("chapters").onchange = ({ target }) => {
    go(moments.findIndex((moment) => moment.chapter === target.selectedIndex), false);
    root.focus({ preventScroll: true });
  };

  function scrub(event) {
    const box = part("timeline").getBoundingClientRect(), x = (event.clientX - box.left) / box.width;
    const away = (moment) => (moment.rests && chapters[moment.chapter] === opened ? Math.abs(moment.x - x) : Infinity);
    const nearest = moments.reduce((best, each, index) => (away(each) < away(moments[best]) ? index : best), at);
    if (nearest !== at || timer) go(nearest, false);
  }
  part("timeline").onpointerdown = (event) => {
    part("timeline").setPointerCapture(event.pointerId);
    if (event.pointerType !== "touch") scrub(event); // a finger may only be scrolling the page
  };
  part("timeline").onpointermove = part("timeline").onpointerup = (event) => {
    if (part("timeline").hasPointerCapture(event.pointerId)) scrub(event);
  };

  let pressed = null;
  part("canvas").onpointerdown = (event) => (pressed = event.clientX);
  part("canvas").onpointerup = (event) => {
    const moved = event.clientX - (pressed ?? event.clientX);
    pressed = null;
    if (Math.abs(moved) > SWIPE) go(at - Math.sign(moved));
  };

  function linked(event) {
    const { y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(part("card").getScreenCTM().inverse());
    return moments[at].links.find(([top, bottom, index]) => top <= y && y < bottom && index !== at)?.[2];
  }
  part("card").onpointermove = (event) => (part("card").style.cursor = linked(event) ? "pointer" : "");
  part("card").onclick = (event) => linked(event) && go(linked(event));

  show(run.start);
});
