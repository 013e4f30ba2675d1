// Shows the moments that adaviz drew; it works nothing out about boosting.
// It starts every player that has not been started, since a notebook may run it anywhere in the page.
document.querySelectorAll("[data-adaviz]").forEach(async (root) => {
  const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const packed = new Blob([bytes(root.dataset.adaviz)]).stream();
  const packedLength = root.dataset.adaviz.length; // tells one export from the next
  delete root.dataset.adaviz;
  const run = await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).json();
  const { pieces, moments, chapters, words } = run;
  const STEPS = 4, MOST_EASED = 600, SWIPE = 40;
  const last = moments.length - 1, lecture = Boolean(chapters[0].title), framed = window !== parent;

  // A file that is pasted whole leaves its head in the host's body. Only a page of its own is the player's to change.
  if (document.readyState === "loading") await new Promise((ready) => addEventListener("DOMContentLoaded", ready));
  const GENERATOR = 'meta[name="generator"][content="adaviz"]';
  document.querySelectorAll(`body ${GENERATOR} + title`).forEach((title) => title.remove());
  const isOurs = (node) => node === root || ["SCRIPT", "#comment"].includes(node.nodeName) || node.data?.trim() === "";
  const alone = Boolean(document.head.querySelector(GENERATOR)) && [...document.body.childNodes].every(isOurs);
  if (alone) {
    document.documentElement.lang = root.lang;
    document.body.style.margin = 0;
    document.head.insertAdjacentHTML("beforeend",
      '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">');
  }

  // A shadow tree keeps the host's style out, and the player's in.
  const icon = (path) => `<svg class="av-icon" viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg>`;
  const button = (name, inside = "") => `<button type="button" class="av-${name}">${inside}</button>`;
  const shadow = root.attachShadow({ mode: "open" });
  root.replaceChildren();
  // The filter is for what is made of pixels: it turns light to dark, keeps the hue, and takes white to the dark panel.
  shadow.innerHTML = `<style>${run.style}</style><div class="av-screen"></div>
    <svg class="av-filters"><filter id="darken" color-interpolation-filters="sRGB"><feColorMatrix
      values=".4 -1 -.1 0 .82  -.3 -.3 -.1 0 .83  -.3 -1 .6 0 .87  0 0 0 1 0"/></filter></svg>
    <div class="av-frame" tabindex="0">
    <div class="av-header"><div class="av-scene"><span class="av-title"></span>${icon("m3 6 5 5 5-5")}<select class="av-chapters"></select></div></div>
    <div class="av-grid"><div class="av-caption" aria-live="polite"><div class="av-question"></div><div class="av-answer"></div>
    <div class="av-more">${icon("m3 6 5 5 5-5")}</div></div><svg class="av-canvas" role="img"></svg>
    <div class="av-buttons">${button("back", icon("M8 3 3 8l5 5m5-10-5 5 5 5"))}${button("previous", icon("M10 3 5 8l5 5"))}
    ${button("play")}${button("next")}${button("forward", icon("m8 3 5 5-5 5M3 3l5 5-5 5"))}</div>
    <div class="av-side"><svg class="av-card"></svg>
    <svg class="av-timeline" role="slider" tabindex="0"><g class="av-curves"></g><g class="av-cursor"></g></svg></div></div>
    <div class="av-leaves"></div><div class="av-note"><span></span><span class="av-keys"></span></div></div>`;
  const part = (name) => shadow.querySelector(`.av-${name}`);
  const label = (name, text) => part(name).setAttribute("aria-label", text);
  const display = (name, shown) => part(name).toggleAttribute("hidden", !shown);
  const mark = (flags) => Object.entries(flags).forEach(([name, on]) => frame.classList.toggle(`av-${name}`, Boolean(on)));
  const setPixels = (lengths) => Object.entries(lengths).forEach(([name, pixels]) => frame.style.setProperty(`--${name}`, `${pixels}px`));
  const frame = part("frame");
  for (const name of ["back", "previous", "forward"]) label(name, (part(name).title = words[name]));
  for (const name of ["timeline", "chapters"]) label(name, words[name]);
  part("chapters").append(...chapters.map((chapter) => new Option(chapter.title)));
  part("keys").textContent = words.keys;
  mark({ lecture, alone, cell: run.inCell });
  display("header", lecture);
  for (const name of ["back", "forward"]) display(name, !lecture);
  if (lecture) part("header").append(part("buttons")); // where they stay put, whatever a scene holds

  let at = 0, timer = 0, sizes = new Map(), opened = null, layout = null, darker = {}, hostHeight = 0;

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

  const recoloured = (text) => text.replace(/="(#[0-9a-f]{6})/g, (_, light) => `="${darker[light] ?? light}`);
  const drawing = (numbers) => recoloured(numbers.map(markup).join(""));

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

  // The height to fit. A frame that grows with its contents says nothing of the screen.
  function roomDown() {
    const visible = part("screen").offsetHeight;
    if (alone && !hostHeight) return visible;
    return Math.min(hostHeight || (framed ? screen.availHeight : visible), lecture ? 720 : 620);
  }

  // Of the caption and its answer across the whole player, so that the picture keeps its size when the answer comes.
  function wordsHeight() {
    const copy = frame.appendChild(part("caption").cloneNode(true));
    copy.querySelector(".av-answer").hidden = !opened.answer;
    copy.style.maxHeight = "none";
    const height = copy.offsetHeight;
    copy.remove();
    return height;
  }

  // Words that the picture leaves no room for scroll by themselves, and an arrow says so.
  function offerMore() {
    const { scrollTop, clientHeight, scrollHeight } = part("caption");
    mark({ overflows: scrollTop + clientHeight < scrollHeight - 6 });
  }
  part("caption").onscroll = offerMore;
  part("more").onclick = () => part("caption").scrollBy(0, part("caption").clientHeight - 24);

  // Takes the first layout that is in view with the buttons and the words and need not shrink, so that its type stays legible.
  function arrange() {
    const width = root.clientWidth, height = roomDown(), SIDE = 330, SIDE_HEIGHT = 540, BROAD = 560, TITLE = 38;
    const narrow = width < BROAD, short = height < SIDE_HEIGHT, tight = narrow || short || width < 700;
    const [pad, gap] = tight ? [3, 4] : [10, 10], row = 44 + gap;
    const room = height - 2 * pad - (lecture ? row + (narrow ? TITLE : 0) : 0);
    // For the lines below and a course page's heading, if the picture can do without.
    const heading = lecture && !tight && (!alone || hostHeight) ? 100 : 0;
    const spare = short ? 0 : (opened.leafy ? 90 : 0) + 24 + heading;
    mark({ narrow, short, tight, words: !opened.layouts.length });
    setPixels({ room, most: lecture && !tight ? Math.max(1.8 * height, 1150) : width });
    const wordsTake = opened.caption || opened.answer ? wordsHeight() + gap : 0;
    const choices = opened.layouts.flatMap((layout, index) => [true, false].flatMap((beside) => {
      const [across, down] = layout.size;
      if (beside && !opened.card) return [];
      // A small picture beside the card is better than a middling one above it.
      if (!beside && opened.card && !index && opened.layouts.length > 1 && across < BROAD) return [];
      let free = room;
      if (!lecture && (short || !beside)) free -= row;
      if (!(short && beside)) free -= wordsTake; // or they stand over the card
      const roomy = free - spare;
      const side = SIDE * Math.max(Math.min(roomy / SIDE_HEIGHT, width / (1.15 * across + SIDE + 30)), 1);
      const byWidth = (width - 2 * pad - (beside ? side + gap : 0)) / across;
      const scale = Math.min(byWidth, Math.max(roomy / down, 1));
      return { layout, beside, side, scale, byWidth, byHeight: free / down };
    }));
    const best = (some, key) => some.reduce((one, other) => (other[key] > one[key] ? other : one), some[0]);
    const legible = choices.filter((each) => each.byWidth >= 1);
    const chosen = legible.find((each) => each.byHeight >= 1) ?? best(legible, "byHeight") ?? best(choices, "byWidth");
    mark({ beside: chosen?.beside });
    layout = chosen?.layout;
    const canvas = chosen ? chosen.scale * layout.size[0] : 0, side = chosen?.side ?? SIDE;
    setPixels({ scale: chosen?.scale ?? 0, side });
    if (chosen?.beside && !lecture && !tight) setPixels({ most: Math.ceil(canvas + side + gap + 2 * pad) });
  }

  function open(chapter) {
    opened = chapter;
    display("canvas", chapter.layouts.length);
    display("side", chapter.card);
    display("caption", chapter.caption || chapter.answer);
    if (chapter.card) {
      for (const name of ["card", "timeline"]) part(name).setAttribute("viewBox", `0 0 ${chapter[name].join(" ")}`);
      part("curves").innerHTML = drawing(chapter.curves);
    }
    part("chapters").selectedIndex = chapters.indexOf(chapter);
    part("title").textContent = chapter.title;
    part("question").innerHTML = chapter.caption ?? "";
    part("answer").innerHTML = chapter.answer ?? "";
    arrange();
    part("caption").scrollTop = 0;
  }

  function show(index, eased = false) {
    const moment = moments[(at = Math.min(Math.max(index, 0), last))];
    frame.style.minHeight = `${frame.offsetHeight}px`; // or a page that is measured half drawn would lose its scroll
    if (chapters[moment.chapter] !== opened) open(chapters[moment.chapter]);
    const placed = ([picture, x, y]) => `<g transform="translate(${x} ${y})">${drawing(moment.pictures[picture])}</g>`;
    part("canvas").innerHTML = layout?.places.map(placed).join("") ?? "";
    if (layout) {
      // A chart that waits for the answer leaves its room to the question.
      const [, x, y] = layout.places.find(([picture]) => !moment.pictures[picture].length) ?? [];
      const across = x || layout.size[0], down = y || layout.size[1];
      part("canvas").setAttribute("viewBox", `0 0 ${across} ${down}`);
      for (const [name, size] of Object.entries({ across, down })) frame.style.setProperty(`--${name}`, size);
    }
    for (const name of ["card", "cursor"]) part(name).innerHTML = drawing(moment[name] ?? []);
    part("leaves").innerHTML = pieces[moment.leaves] ?? "";
    display("leaves", "leaves" in moment);
    display("answer", opened.answer && !moment.asks);
    mark({ asks: moment.asks });
    easeMarkers(eased && !matchMedia("(prefers-reduced-motion: reduce)").matches);
    const name = moment.name ?? opened.title;
    label("canvas", name);
    const note = opened.card && !moment.asks ? run.note : moment.name; // without a card, nothing else names the moment
    part("note").firstChild.textContent = [opened.note, note].filter(Boolean).join(" · ");
    const end = moments.findLast((each) => each.chapter === moment.chapter);
    const slider = { valuemin: 0, valuemax: end.round ?? 0, valuenow: moment.round ?? 0, valuetext: name };
    for (const [name, value] of Object.entries(slider)) part("timeline").setAttribute(`aria-${name}`, value);
    part("next").textContent = at < last ? moment.next : words.next;
    part("play").textContent = timer ? words.pause : words.play;
    const spent = { back: !at, previous: !at, play: !last, next: at === last, forward: at === last };
    for (const [name, off] of Object.entries(spent)) part(name).setAttribute("aria-disabled", off);
    frame.style.minHeight = "";
    offerMore();
  }

  function move(index, eased) {
    const before = moments[at];
    show(index, eased);
    remember();
    const stays = before.chapter === moments[at].chapter, answered = stays && before.asks && !moments[at].asks;
    if (answered) part("caption").scrollTop = part("answer").offsetTop;
    if (!alone || hostHeight) return; // a host's page is never scrolled
    if (!stays) scrollTo(0, 0);
    else if (answered && !layout && !framed) part("answer").scrollIntoView({ block: "nearest" });
  }

  function go(index, eased = true) {
    clearTimeout(timer);
    timer = 0;
    move(index, eased);
  }

  function advance() {
    const { play, seconds } = moments[at], index = Math.min(play, last), stay = moments[index].wait ?? seconds;
    timer = index < last && root.isConnected ? setTimeout(advance, 1000 * stay) : 0;
    move(index, stay > 0.5);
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
  window.addEventListener("keydown", (event) => {
    if (!alone && !event.composedPath().includes(root)) return;
    const [target] = event.composedPath();
    const arrows = event.shiftKey ? ["previous", "next"] : ["back", "forward"];
    const keys = { ArrowLeft: arrows[0], ArrowRight: arrows[1], PageUp: "previous", PageDown: "next" };
    const action = { ...keys, Home: "first", End: "last", " ": "play" }[event.key];
    const pressing = event.key === " " && target.matches("button:focus-visible");
    if (!action || pressing || target.matches("select") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    actions[action]();
  }, true);
  // After a click the keys belong to the player, not to the button that was clicked.
  frame.addEventListener("click", (event) => event.detail && !event.target.closest("select") && frame.focus({ preventScroll: true }));
  part("chapters").onchange = ({ target }) => {
    go(moments.findIndex((moment) => moment.chapter === target.selectedIndex), false);
    frame.focus({ preventScroll: true });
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

  // An address is #round=12, #round=12&phase=vote or #scene=3&step=2. Among several players, it may add &player=2.
  const number = [...document.querySelectorAll(".adaviz-player")].indexOf(root) + 1;
  const firstOf = (chapter) => moments.findIndex((moment) => moment.chapter === chapter);

  function address() {
    const { chapter, round, phase, rests } = moments[at], step = at - firstOf(chapter) + 1;
    if (lecture) return `#scene=${chapter + 1}${step > 1 ? `&step=${step}` : ""}`;
    return `#round=${round}${rests ? "" : `&phase=${phase}`}`;
  }

  // The moment that the page's address names, if it is meant for this player. A round that was left out leads to the next.
  function addressed() {
    const hash = location.hash.slice(1), asked = new URLSearchParams(hash);
    const whole = (name) => (/^\d+$/.test(asked.get(name)) ? Number(asked.get(name)) : undefined);
    const wanted = whole(lecture ? "scene" : "round");
    if (run.inCell || wanted === undefined || (whole("player") ?? 1) !== number || document.getElementById(hash)) return undefined;
    if (lecture) {
      const chapter = Math.min(Math.max(wanted, 1), chapters.length) - 1;
      const end = moments.findLastIndex((moment) => moment.chapter === chapter);
      return Math.min(firstOf(chapter) + Math.max(whole("step") ?? 1, 1) - 1, end);
    }
    const phase = asked.get("phase");
    const found = moments.findIndex((moment) => moment.round >= wanted && (moment.phase === phase || moment.rests));
    return found < 0 ? last : found;
  }

  // A guest may not write the address, so it keeps its place in the tab's storage, with the address that it then had.
  const ownsAddress = alone && !framed;
  const frameNumber = Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(window);
  const key = `adaviz ${location.pathname}${location.search} ${frameNumber} ${number} ${packedLength}`;
  let remembering = 0;
  function remember() {
    if (run.inCell) return;
    clearTimeout(remembering);
    // Browsers limit how often the address may change.
    if (ownsAddress) remembering = setTimeout(() => history.replaceState(null, "", address()), 150);
    else unlessRefused(() => sessionStorage.setItem(key, JSON.stringify([at, location.hash])));
  }

  function unlessRefused(useStorage) {
    try {
      return useStorage();
    } catch {
      return undefined; // in a sandboxed frame, or where the reader blocks storage
    }
  }

  function follow() {
    const index = addressed();
    if (index === undefined) return;
    go(index, false);
    if (!alone) root.scrollIntoView(); // as any link to a part of the page does
  }

  // In Jupyter its theme is the reader's setting.
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  function paint() {
    const jupyter = document.body.dataset.jpThemeLight;
    const darkened = Boolean(run.darker) && (jupyter ? jupyter === "false" : prefersDark.matches);
    darker = darkened ? run.darker : {};
    mark({ darkened });
    for (const [name, light] of Object.entries(run.colours)) frame.style.setProperty(`--${name}`, darker[light] ?? light);
    frame.style.colorScheme = darkened || run.isDark ? "dark" : "light";
    if (ownsAddress) document.documentElement.style.colorScheme = frame.style.colorScheme;
    if (alone) document.body.style.background = frame.style.getPropertyValue("--window");
    opened = null;
    show(at);
  }

  function fit() {
    const before = layout;
    arrange();
    if (layout !== before) show(at);
    offerMore();
  }

  const [kept, keptHash] = (!ownsAddress && unlessRefused(() => JSON.parse(sessionStorage.getItem(key)))) || [];
  const byLink = !framed && performance.getEntriesByType("navigation")[0]?.type === "navigate";
  const resumes = kept !== undefined && (addressed() === undefined || (keptHash === location.hash && !byLink));
  at = run.inCell ? last : 0;
  if (resumes) at = kept;
  paint();
  if (!resumes) follow();
  addEventListener("hashchange", follow);
  prefersDark.addEventListener("change", paint);
  new MutationObserver(paint).observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  // A frame later, since fitting changes the size that is being observed.
  const resized = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const element of [root, part("screen")]) resized.observe(element);

  // The manual's snippet sets an iframe to this height, and answers with the height of the host's window.
  if (alone && framed) {
    const tell = () => parent.postMessage({ adavizHeight: Math.ceil(root.getBoundingClientRect().height) }, "*");
    new ResizeObserver(tell).observe(root);
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || !(data?.adavizRoom > 0)) return;
      hostHeight = data.adavizRoom;
      document.documentElement.style.overflow = "hidden"; // a passing scroll bar would change the layout
      fit();
    });
  }
});
