/* Linked facts: the copies of each symbol, who uses them, and which code can run.
 * A Program borrows its units' facts, and never changes once linked. */
#pragma once
#include "analysis/link/group.h"

typedef struct Module Module;
typedef struct Digest Digest;
typedef struct SymbolCopy SymbolCopy;
typedef LIST(SymbolCopy *) SymbolCopies;

enum {
  REACHED_ON_HOST = 1 << 0,   /* a host function, or a shared one that host code uses */
  REACHED_ON_DEVICE = 1 << 1, /* a kernel or an external device function, or whatever they use */
  REACHED_BY_LAUNCH = 1 << 2, /* a kernel that is launched, or may be, can get there */
};
typedef uint8_t Reach;

/* A unit as a part of one program. */
struct Module {
  const Unit *unit;
  Hash key;         /* see ParsedUnit */
  uint64_t version; /* likewise */
  const Facts *facts;
  const Digest *digest;
  Seat seat;
  bool is_doubtful;    /* a real link might leave it out */
  bool has_rdc;        /* RDC_UNKNOWN resolved */
  SymbolCopy **copies; /* by variable index; NULL unless it is a symbol */
  Reach *reach;        /* by function index */
};
typedef LIST(Module *) ModuleList;

/* A variable or a function as one module declares it. */
typedef struct {
  const Module *module;
  const Variable *variable;
} VariableIn;

typedef struct {
  const Module *module;
  const Function *function;
} FunctionIn;
typedef LIST(FunctionIn) Definitions;

typedef struct {
  const Module *module;
  const Access *access;
  Effects effects; /* the access's own, and those of the functions that it is handed to */
  Reach reach;     /* of the code that makes it, on the access's sides */
} Use;

/* One instance of a symbol on the GPU: one a device link if it is external under rdc, otherwise one a unit.
 */
struct SymbolCopy {
  const Variable *variable; /* the definition if there is one, else the first declaration */
  const Module *module;     /* the one that holds `variable` */
  LIST(VariableIn) declarers;
  LIST(Use) uses;
  const SymbolCopies *namesakes; /* all of the program that have its id, in their order; itself too */
  Effects effects;               /* of all uses outside dead branches */
  bool is_shared;                /* among the program's rdc modules */
};

typedef struct {
  const char *name;
  const Image *image; /* or NULL */
  bool has_main;
  bool is_whole; /* no unit is left out for being stale, and it is not a lone header or a file outside the
                    build */
  ModuleList modules;
  Hash outline; /* of all that its modules declare for each other; see Digest */
  SymbolCopies copies;
  const struct Flow *flow; /* see flow.h; set before the rules run */
  Map defined_twice;       /* a set: the ids of strong functions that several modules define */
  Map definitions;         /* a function's id -> its Definitions */
} Program;

bool function_is_strong(const Function *function); /* a linker takes only one definition */

/* Whether the device link of `user` can find what `definer` defines, if both are relocatable. */
bool module_sees(const Module *user, const Module *definer);
bool share_a_bank(const Module *one, const Module *other); /* of constant memory */

/* Where the function that `module` names is defined; `function` is NULL if nowhere in the program. */
FunctionIn program_definition(const Program *program, const Module *module, const Function *function);

/* Follows any access, to a symbol or not, through the functions that it is handed to. */
Use program_use(const Program *program, const Module *module, const Access *access);

/* What happens to an object that `module` hands to a function. */
Effects handover_effects(const Program *program, const Module *module, Handover handover);
Reach reach_of_sides(Sides sides); /* the most that code for them can have */
/* Of code in `function` (NULL for a global's initializer) that is compiled for `sides`. */
Reach reach_at(const Module *module, const Function *function, Sides sides);
