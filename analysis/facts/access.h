/* One thing that evaluated code does with a Variable. A name under sizeof or decltype gives none.
 * Local pointers and references are followed, so one mention can give several. */
#pragma once
#include "analysis/facts/function.h"

typedef struct {
  Variable *variable; /* never NULL */
  Function *function; /* NULL in the initializer of a global */
  Span name;          /* where the variable is named */
  Span span;          /* the expression that is read, written or handed on */
  Sides sides;
  Effects effects;
  Handover handover;   /* with a callee, the effects are those of its parameter: see Use in program.h */
  bool goes_to_kernel; /* as an argument of a launch */
  bool is_indirect;    /* through a subscript or a pointer */
  bool is_dead;        /* in a branch whose constant condition rules it out */
  bool is_uncertain;   /* it may not happen so: enough to excuse, not to accuse */
  bool is_folded;      /* of a const variable, inside a constant expression */
  bool is_bound;       /* the object itself is bound to a function's reference parameter */
} Access;

typedef enum {
  REMARK_HOST_ONLY_CALL,      /* code for the device calls a library function that only the host has */
  REMARK_HOST_CONSTEXPR_CALL, /* likewise, a constexpr one */
  REMARK_HIDING,              /* a local of device code has the name of `variable` */
  REMARK_MODULE_LOOKUP,       /* cuModuleGetGlobal and its kin, which find symbols by name */
  REMARK_KERNEL_SOUGHT,       /* cuModuleGetFunction and its kin; the name is "" unless it is a literal */
  REMARK_GLOBAL_SOUGHT,       /* likewise for a variable */
  REMARK_MODULE_LOADED,       /* likewise; the name is the file's */
  REMARK_MODULE_COMPILED,     /* by NVRTC */
  REMARK_ADDRESS_TAKEN,       /* of a device function; the name is its type */
  REMARK_POINTER_CALLED,      /* by device code; the name is the function's type */
  REMARK_WIDENING, /* a literal or a call makes float arithmetic double; the name is its float form, or "" */
  REMARK_REMOVED_NAME, /* see removed.h */
} RemarkKind;

/* Something that a rule asks about and that is no access, call or transfer. */
typedef struct {
  RemarkKind kind;
  Span span;
  const char *name;
  Function *function;
  Variable *variable;
} Remark;

void codec_access(Codec *codec, const Facts *facts, Access *access);
void codec_remark(Codec *codec, const Facts *facts, Remark *remark);
