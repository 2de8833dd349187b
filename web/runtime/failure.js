/** Something went wrong that a person can be told about. The pages choose their words by `code`. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} [message] detail, in English
   */
  constructor(code, message = code) {
    super(message);
    this.code = code;
  }

  /**
   * Any error as a failure; one that has no code of ours gets `code`.
   * @param {unknown} error
   * @param {string} code
   */
  static from(error, code) {
    return error instanceof Failure ? error : new Failure(code, error instanceof Error ? error.message : String(error));
  }
}
