// The browser as the robot's loudspeaker and microphone.

export class Sound {
  context = new AudioContext({ latencyHint: "interactive" });
  #playing = new Set();

  play({ pcm, rate }, pageTime) {
    const samples = new Int16Array(Uint8Array.from(atob(pcm), (letter) => letter.charCodeAt(0)).buffer);
    if (!samples.length || this.context.state !== "running") return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
    buffer.copyToChannel(new Float32Array(samples).map((sample) => sample / 32768), 0);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.onended = () => this.#playing.delete(source);
    source.start(this.#contextTime(pageTime));
    this.#playing.add(source);
  }

  stop(pageTime = 0) {
    for (const source of this.#playing) source.stop(this.#contextTime(pageTime));
  }

  // The output timestamp pairs the two clocks at the loudspeaker, so the device's own delay is allowed for.
  #contextTime(pageTime) {
    const { contextTime, performanceTime } = this.context.getOutputTimestamp();
    return Math.max(contextTime + pageTime - performanceTime / 1000, 0);
  }
}

// Calls `send` with 16-bit blocks, and `lost` if the microphone goes away.
export async function listen(rate, send, lost) {
  if (!navigator.mediaDevices) throw new Error("browsers offer it only on localhost");
  const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  const context = new AudioContext({ sampleRate: rate });
  await context.audioWorklet.addModule("microphone.js");
  const blocks = new AudioWorkletNode(context, "microphone", { numberOfOutputs: 0 });
  blocks.port.onmessage = ({ data }) => send(data);
  context.createMediaStreamSource(stream).connect(blocks);
  stream.getTracks()[0].onended = () => context.close().then(lost);
}
