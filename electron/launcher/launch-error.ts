/** Why the window cannot be started. The message tells the user what to do. */
export class LaunchError extends Error {}
