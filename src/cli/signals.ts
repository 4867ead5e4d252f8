/** Resolves on Ctrl-C, on SIGTERM, and when a parent that holds a channel to this process dies. */
export function askedToStop(): Promise<void> {
  return new Promise((resolve) => {
    for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.on(event, () => resolve());
    // Listening for the channel's end must not be what keeps the process alive.
    process.channel?.unref();
  });
}
