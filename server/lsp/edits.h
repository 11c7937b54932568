/* Edits on their way to the editor. All pass the guard, and those that are applied later are checked again.
 */
#pragma once
#include "server/engine/edit_guard.h"
#include "server/lsp/feature.h"

EditGuard request_guard(Request *request);

/* False with the reason if it must not be sent. If a file has changed on the disk, the whole request is
 * answered anew once that is parsed, and what the handler returns now is dropped. */
bool request_may_edit(Request *request, EditGuard *guard, const Fix *fix, Error *error);
cJSON *request_edit(Request *request, EditGuard *guard, const Fix *fix, Error *error); /* a WorkspaceEdit */

/* Adds what a WorkspaceEdit expects of its files, for one that the client hands back to be applied. */
void edit_add_expectations(Request *request, EditGuard *guard, const Fix *fix, cJSON *edit);
/* A copy without them; NULL after failing the request, if a file is not as expected. */
cJSON *edit_redeem(Request *request, const cJSON *edit);
