// Reports the mouse, fingers and the size of the screen to `window.py`, in the canvas's pixels.

const canvas = document.getElementById("screen");
const PIXELS_A_NOTCH = 100;
const LINES_A_NOTCH = 3;

export const listening = new AbortController();

export function screenSize() {
  const { width, height } = canvas.getBoundingClientRect();
  const pixels = (length) => Math.max(1, Math.round(length * devicePixelRatio));
  return [pixels(width), pixels(height), devicePixelRatio];
}

export function start({ report, reportNow }) {
  const on = (target, type, handle) =>
    target.addEventListener(type, handle, { passive: false, signal: listening.signal });
  const at = (event) => [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio];
  const isFinger = (event) => event.pointerType === "touch";
  const seconds = (event) => event.timeStamp / 1000;
  let last;

  on(canvas, "pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (isFinger(event)) report("land", event.pointerId, ...at(event), seconds(event));
    else report("click", ...at(event), event.button + 1, true);
  });
  on(canvas, "pointermove", (event) => {
    if (isFinger(event)) return report("slide", event.pointerId, ...at(event));
    report("motion", ...(last ?? at(event)), ...at(event), event.buttons > 0);
    last = at(event);
  });
  on(canvas, "pointerup", (event) => {
    if (isFinger(event)) reportNow("lift", event.pointerId, seconds(event));
    else reportNow("click", ...at(event), event.button + 1, false);
  });
  on(canvas, "pointerleave", (event) => isFinger(event) || report("signal", "pointer left"));
  on(canvas, "pointercancel", () => report("lose"));
  on(window, "blur", () => report("lose"));
  // Or the browser would take the focus from a field, zoom on a double tap, or show its menu.
  for (const type of ["mousedown", "touchend", "contextmenu"]) {
    on(canvas, type, (event) => event.preventDefault());
  }

  on(canvas, "wheel", (event) => {
    event.preventDefault();
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : LINES_A_NOTCH;
    const [across, up] = [event.deltaX / notch, -event.deltaY / notch];
    // A pinch on a touchpad comes as Ctrl and small turns of the wheel.
    if (event.ctrlKey) report("zoom", ...at(event), Math.exp(Math.max(-0.2, Math.min(up, 0.2))));
    else report("wheel", across, up, event.shiftKey);
  });

  const resized = () => reportNow("size", ...screenSize());
  new ResizeObserver(resized).observe(canvas);
  // A move to a screen of another density changes no size that the observer sees.
  const watchDensity = () => {
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", () => (resized(), watchDensity()), { once: true });
  };
  watchDensity();
  on(
    document,
    "fullscreenchange",
    () => document.fullscreenElement || report("signal", "left full screen"),
  );
  on(document, "fullscreenerror", () => report("signal", "left full screen"));
}

export const forGame = {
  set_fullscreen(on) {
    if (on) document.documentElement.requestFullscreen?.().catch(console.warn);
    else if (document.fullscreenElement) document.exitFullscreen();
    return Boolean(document.fullscreenEnabled);
  },
};
