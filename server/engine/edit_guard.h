/* The one way out for an edit, be it a fix, a rename or a refactoring. It checks each file as it is now: that
 * it has the text which the edit was made for, lies in the workspace, and can keep its bytes. */
#pragma once
#include "server/engine/workspace.h"

typedef enum {
  CARRIED_BY_US,     /* we write the files, so we keep whatever bytes they hold */
  CARRIED_BY_PATCH,  /* it holds bytes too, but only in lines */
  CARRIED_BY_EDITOR, /* it decodes and saves the files, in ways that we do not know */
} Carrier;

typedef enum { EDIT_IS_SOUND, EDIT_IS_OUTDATED, EDIT_IS_REFUSED } EditVerdict;

/* Set the first three, and zero the rest. It looks at each file once, so it serves one moment. It changes
 * nothing in the workspace: after EDIT_IS_OUTDATED, poll that and make the edit again. */
typedef struct {
  Arena *arena;
  Workspace *workspace;
  Carrier carrier;
  Map files, identities;
} EditGuard;

EditVerdict guard_edit(EditGuard *guard, const Fix *fix, Error *error);

/* For an edit that is applied later: this stands for a file's text and place now, and must be the same then.
 */
Hash guard_fingerprint(EditGuard *guard, const char *path);
