/** Of the columns of rows, verdicts and manifests. A later release reads every earlier version. */
export const FORMAT_VERSION = 1;

/** Rises whenever the same options would give other rows from `generate` or `label`. */
export const GENERATOR_VERSION = 2;
