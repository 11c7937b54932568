/* What the rules about copies share. */
#pragma once
#include "analysis/edits/arguments.h"
#include "analysis/rules/witness.h"

void judge_copies(Check *check, Judge *judge);       /* memsets, uploads and downloads too */
void judge_symbol_calls(Check *check, Judge *judge); /* uploads, downloads and queries */

const Pointer *symbol_argument(const Event *event); /* NULL unless the call takes a symbol */
const Pointer *data_argument(const Event *event);   /* the other end of an upload or a download */
const SymbolCopy *instance_at(Witness witness, const Pointer *pointer); /* NULL unless it lies in a symbol */
const Variable *symbol_at(Witness witness, const Pointer *pointer);     /* likewise */
/* The symbol of an upload or a download that names it rightly; else NULL. */
const Variable *copied_symbol(Witness witness);
/* False for an end that cannot be what was meant, which other rules report. */
bool is_sound_end(Witness witness, const Pointer *end);
bool is_text(const Pointer *pointer); /* a literal, or the characters of a std::string */

/* The call's arguments, each whole. All are nowhere if a macro hides one, or a caller chooses `faulty`. */
typedef struct {
  Span name, first, second, count, offset, direction;
} WrittenCall;
WrittenCall written_call(Check *check, Witness witness, const Pointer *faulty);

/* Where one end of a copy stops, in bytes from its buffer's start. UNKNOWN if that is not known. */
int64_t copy_reach(const Event *event, const Pointer *end, uint32_t trial);
bool overruns(const Event *event, const Pointer *end); /* in every trial */
Span copy_span(Witness witness); /* the outermost call that gives it a pointer or the count */
