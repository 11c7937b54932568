/* Device variables and functions that two units of a program both define for the linker. */
#pragma once
#include "analysis/rules/rule.h"

typedef struct {
  const Module *module;
  const Variable *variable; /* one of these two */
  const Function *function;
  Declaration definition;
} Definer;

typedef struct {
  const char *name;
  LIST(Definer) definers; /* two or more */
  Definer on_device;      /* a unit that sees it as device code; it need not be among them */
} Clash;
typedef LIST(const Clash *) Clashes;

/* With `shares_text`, those where the units read one definition; otherwise the rest. */
Clashes find_clashes(Check *check, bool shares_text);
const char *clash_kind(const Clash *clash); /* as "kernel" */
/* A second definition in the same unit, in another file than the first; else NULL. */
const Declaration *redefinition_of(const Variable *variable);
/* From CUDA 13, a template kernel without rdc is launched through a stub that only its own unit has. Unset if
 * the toolkit is not known. */
Choice has_private_stub(const Project *project, const Module *module, const Function *function);
