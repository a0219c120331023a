export interface PendingReply<Answer> {
  /** Never rejects. */
  readonly reply: Promise<Reply<Answer>>;
  cancel(): void;
}

export type Reply<Answer = unknown> =
  | { readonly kind: "answer"; readonly answer: Answer }
  /** The message is for the user. */
  | { readonly kind: "refused"; readonly message: string }
  /** By the asker, or because the database was replaced. */
  | { readonly kind: "cancelled" };
