// The phone's log. The sandbox writes it, and the driver listens as it would to a real phone's.
const MOST_REMEMBERED = 200;

export class PhoneLog {
  #remembered = [];
  #listeners = new Set();

  constructor(hub, type) {
    hub.afterInput = async () => {
      const lines = (await hub.post('/se/log', {type})).map((entry) => entry.message);
      this.#remembered = [...this.#remembered, ...lines].slice(-MOST_REMEMBERED);
      if (lines.length > 0) {
        this.#listeners.forEach((listener) => listener(lines));
      }
    };
  }

  /** What was logged before, also in earlier sessions. Logcat begins with it. */
  remembered() {
    return this.#remembered;
  }

  /** Gives the listener each batch of new lines, until the promise settles. */
  async follow(listener, until) {
    this.#listeners.add(listener);
    try {
      await until;
    } finally {
      this.#listeners.delete(listener);
    }
  }
}
