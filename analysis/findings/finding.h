/* What a rule is, what it works with, and what it reports. */
#pragma once
#include "analysis/findings/fix.h"
#include "analysis/link/program.h"
#include "analysis/source/sources.h"

typedef struct Rule Rule;
typedef struct Silence Silence;

typedef struct {
  Span span;
  const char *message;
} Note;

typedef struct {
  const Rule *rule;
  Severity severity;
  Span span;
  const char *message;
  const char *symbol; /* the name that it is about, or NULL */
  LIST(Note) notes;
  Hash cause;       /* equal for findings that may have one cause, as those about one buffer; or 0 */
  bool has_witness; /* the interpreter saw it happen, and the notes give the way in order */
  Fixes fixes;      /* the preferred one first */
} Finding;
typedef LIST(Finding *) Findings;

/* What a check works with. */
typedef struct {
  Arena *arena; /* lives as long as the findings */
  const Project *project;
  Sources *sources;
  const Program *program;
  /* Those of its modules that may hold a fault of the kind that rests on one module, its reach, its symbols'
   * effects and the program's outline. See silence.h. */
  ModuleList modules;
  Silence *silence;
  const Silence *earlier_silence; /* or NULL, if it says nothing of today's events */
  uint32_t objections;            /* how often a rule has reported, or held back a repeat */
  bool has_rival_layouts;         /* of one type; whether that does harm rests on any module's functions */
  Arena scratch;                  /* dies when the program's rules have run */
  ParsedUnits units;              /* the whole workspace's; a rule that reads them sets `looks_elsewhere` */
  Groups groups;                  /* likewise */
  bool looks_elsewhere;
  Map unclear_names;  /* see evidence.c */
  Map reported_lines; /* see uses.c */
  Map witnessed;      /* see witness.c */
  bool is_indexed;    /* every unit has been parsed once; until then the program may lack some */
  const Rule *rule;
  Findings findings; /* of this program so far */
} Check;

struct Rule {
  const char *name;
  Severity severity;
  void (*check)(Check *check);
  /* Rules nearer the cause: a finding of theirs at the same place, or with the same `cause`, replaces this
   * one's. */
  const char *yields_to;
  bool bends_layouts;  /* what it finds makes one side misread the other's bytes */
  bool trusts_layouts; /* it is silent in a program where that happens, since any value may follow from it */
  bool claims_absence; /* runs after the others, and only once the workspace is indexed */

  /* The manual, for `explain`, SARIF and docs/rules/. Markdown, but `faulty` and `mended` are code. */
  const char *summary; /* one sentence: what it finds */
  const char *details; /* why that is bad, and when the rule is silent */
  const char *faulty, *mended;
  const char *fix; /* what the fix does and whether it is safe; NULL if there is none */
};

/* The message says what goes wrong and what to do. Findings with one rule, place and symbol are merged later.
 */
Finding *report(Check *check, Span span, const char *symbol, const char *format, ...) PRINTF_LIKE(4, 5);
void add_note(Check *check, Finding *finding, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
void add_fix(Check *check, Finding *finding, Fix fix); /* dropped unless fix_is_applicable */
