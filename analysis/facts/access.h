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
  Handover handover; /* with a callee, the effects are those of its parameter: see Use in program.h */
  bool is_dead;      /* in a branch whose constant condition rules it out */
  bool is_uncertain; /* through a local that may point elsewhere by then: enough to excuse, not to accuse */
} Access;

void codec_access(Codec *codec, const Facts *facts, Access *access);
