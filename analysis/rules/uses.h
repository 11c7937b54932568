/* What the rules about reads and writes share. */
#pragma once
#include "analysis/rules/rule.h"

/* It is sure to happen so, if code of that reach runs. */
bool is_certain(const Use *use, Reach reach);
/* Whether the interpreter saw an access to that symbol with the fault, on a way that callers cannot switch
 * off. */
bool was_witnessed(const Check *check, const SymbolCopy *copy, uint32_t fault);
/* False if this rule has reported that name on that line already. */
bool is_first_on_line(Check *check, Span span, const char *name);
/* Where a local pointer or a reference takes the use away from the name. */
void note_distant_use(Check *check, Finding *finding, const Access *access);
typedef LIST(const Access *) Accesses;
/* What is done with a host variable that a fix may declare anew: one that stands alone in its statement, in
 * the unit's own file, and needs no code to set it up. Empty unless an access accounts for each mention. */
Accesses every_access(Check *check, const Module *module, const Variable *variable);
/* To a Microsoft host compiler such a variable is no constant. */
bool is_const_float_on_msvc(const Module *module, const Variable *variable);
/* Turns `const` into `constexpr`. Empty if the value is not a constant or the declaration has another form.
 */
Fix make_constexpr(Check *check, const Variable *variable);
