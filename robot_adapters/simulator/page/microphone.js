// Runs on the audio thread, and gathers the microphone into blocks.

const BLOCK = 512;

registerProcessor("microphone", class extends AudioWorkletProcessor {
  block = new Int16Array(BLOCK);
  filled = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.block[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled === BLOCK) {
        this.port.postMessage(this.block.buffer);
        this.filled = 0;
      }
    }
    return true;
  }
});
