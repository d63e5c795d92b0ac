// Key, step, store, show: in that order, so that nobody sees a result that a killed tab would lose.
// A finger is on a button for longer than most steps take, so its tap is rehearsed meanwhile. Nothing of a rehearsal is
// stored or shown. If that very tap does not come next, the firmware is rewound to where it was.
const RETRY_MS = 10000;
const CALM_MS = 100; // a longer rest than this means that the firmware has no work in hand
const HOLD_MS = 1000; // how long a rehearsal waits for its tap
const TICKS = 2 ** 29;

export class Loop {
  trouble = '';
  #phone;
  #step;
  #disk;
  #hear;
  #show;
  #checkpoint;
  #onTrouble;
  #onStop;
  #tried = 0;
  #timer;
  #calm = false;
  #stood = 0; // the firmware's clock stands between a rehearsal and its tap, which so happens as the finger lifts
  #rehearsal = null;
  #turn = Promise.resolve();
  #queued = 0;
  #retry = null;
  #stopped = false;

  // `hear()` fetches what the firmware has to show, and `show()` shows that.
  // `checkpoint()` gives a function that rewinds the runtime and what has been heard.
  constructor({ phone, disk, hear, show, checkpoint, onTrouble, onStop }) {
    this.#phone = phone;
    this.#step = phone.step; // each look-up would make a new proxy
    this.#disk = disk;
    this.#hear = hear;
    this.#show = show;
    this.#checkpoint = checkpoint;
    this.#onTrouble = onTrouble;
    this.#onStop = onStop;
    this.#wake();
  }

  // A key's name, with "-" before it on release, "undo", or a tap as JSON. Resolves when its answer is shown.
  key(change) {
    if (change !== this.#rehearsal?.change) return this.#wake(() => this.#advance(change));
    const { rest, began, endFiles } = this.#rehearsal;
    this.#stood += performance.now() - began;
    this.#rehearsal = null;
    endFiles(false);
    return this.#wake(() => rest);
  }

  // Gives whether it did, which is only when the firmware is at rest and all is stored.
  rehearse(change) {
    this.rewind();
    if (!this.#calm || this.#queued || this.#stopped || this.trouble || this.#disk.changed) return false;
    try {
      this.#rehearsal = { change, rewind: this.#checkpoint(), endFiles: this.#disk.checkpoint(), began: performance.now() };
      this.#rehearsal.rest = this.#advance(change);
      this.#hear();
      this.#sleep(HOLD_MS);
    } catch (error) {
      this.stop(error);
    }
    return !this.#stopped;
  }

  // Whatever looks at the firmware or its files from outside `run` calls this first.
  rewind() {
    this.#rehearsal?.endFiles(true);
    this.#rehearsal?.rewind();
    this.#rehearsal = null;
  }

  // Runs `work` between steps. Gives its result once what it wrote is stored, or nothing if the loop has stopped.
  run(work) {
    this.rewind();
    this.#queued++;
    this.#turn = this.#turn.then(async () => {
      try {
        if (this.#stopped) return undefined;
        const result = work();
        await Promise.all([this.#store(), this.#hear()]); // the screen is described while storage is at work
        if (!this.#stopped) await this.#show();
        return result;
      } catch (error) {
        return this.stop(error);
      } finally {
        this.#queued--;
      }
    });
    return this.#turn;
  }

  stop(reason) {
    this.rewind();
    if (!this.#stopped) this.#onStop(reason);
    this.#stopped = true;
  }

  #advance(change) {
    if (change && change[0] !== '-') this.#tried = -Infinity;
    return this.#step(Math.floor(performance.now() - this.#stood) % TICKS, change);
  }

  async #wake(work = () => this.#advance('')) {
    clearTimeout(this.#timer);
    const rest = await this.run(work);
    this.#calm = rest > CALM_MS;
    this.#sleep(rest);
  }

  #sleep(milliseconds) {
    clearTimeout(this.#timer);
    if (!this.#stopped) this.#timer = setTimeout(() => this.#wake(), milliseconds);
  }

  async #store() {
    if (!this.trouble) {
      if (this.#disk.changed) this.#report(await this.#disk.save());
    } else if (!this.#retry && performance.now() - this.#tried > RETRY_MS) {
      // The screen already says NOT SAVED, so play need not wait for storage that may never answer.
      const asked = this.#tried === -Infinity;
      this.#tried = performance.now();
      this.#retry = this.#disk
        .save()
        .then((trouble) => (asked || trouble !== this.trouble) && !this.#stopped && this.#report(trouble))
        .catch((error) => this.stop(error))
        .finally(() => (this.#retry = null));
    }
  }

  #report(trouble) {
    if (!trouble && !this.trouble) return;
    this.trouble = trouble;
    this.#phone.stored(trouble);
    this.#hear();
    this.#onTrouble(trouble);
  }
}
