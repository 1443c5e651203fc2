// Plays samples of 16 bits in one channel.

const FADE_SECONDS = 0.6;
let speakers, tune;

/** A browser keeps them silent until the first tap or key. */
const output = () => (speakers ??= new AudioContext());

for (const type of ["pointerup", "keydown"]) addEventListener(type, () => speakers?.resume());
document.addEventListener("visibilitychange", () =>
  document.hidden ? speakers?.suspend() : speakers?.resume(),
);

function sound(bytes, rate, volume) {
  const samples = new Int16Array(bytes.buffer);
  const buffer = output().createBuffer(1, samples.length, rate);
  const channel = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) channel[at] = samples[at] / 32768;
  const source = new AudioBufferSourceNode(output(), { buffer });
  const level = new GainNode(output(), { gain: volume });
  source.connect(level).connect(output().destination);
  source.start();
  return { source, gain: level.gain };
}

function fade({ gain }, volume) {
  gain.setTargetAtTime(volume, output().currentTime, FADE_SECONDS / 4);
}

export const forGame = {
  play(bytes, rate, volume) {
    sound(bytes, rate, volume);
  },

  loop(bytes, rate) {
    forGame.stop_loop();
    tune = sound(bytes, rate, 0);
    tune.source.loop = true;
  },

  loop_volume: (volume) => fade(tune, volume),

  stop_loop() {
    if (!tune) return;
    fade(tune, 0);
    tune.source.stop(output().currentTime + 2 * FADE_SECONDS);
    tune = undefined;
  },
};
