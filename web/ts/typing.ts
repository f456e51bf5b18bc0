// Typing reaches the app after a pause, on Enter or on leaving the field. Whatever acts on the work asks for it first.

/** Each editor's way to report an edit that is waiting for its pause. */
export const uncommitted = new Set<() => void>();

export function commitTyping(): void {
  for (const commit of [...uncommitted]) commit();
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  if (field?.matches(".committing")) field.dispatchEvent(new Event("change", { bubbles: true }));
}

addEventListener("pagehide", commitTyping);
