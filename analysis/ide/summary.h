/* What a program does with a device symbol, as plain data. */
#pragma once
#include "analysis/analysis.h"
#include "analysis/link/bank.h"

typedef struct {
  Span span;            /* where the symbol is named */
  const char *function; /* the one that holds it, or NULL */
  Effects effects;
} UsePlace;
typedef LIST(UsePlace) UsePlaces;

typedef struct {
  const SymbolCopy *copy; /* `copy->module->unit->path` holds it */
  bool is_written;        /* or may be, through an address that we cannot follow */
  bool is_initialized, is_read;
} CopySummary;

typedef struct {
  const Program *program;
  const SymbolCopy *copy;   /* the one asked about; its variable has the name, space, type and alignment */
  const char *declaration;  /* as "__constant__ Params params" */
  Span definition;          /* nowhere if it is only declared */
  LIST(CopySummary) copies; /* all that come from the same declaration */
  UsePlaces writers; /* uploads, stores, and places where its address is handed on; by place, each once */
  UsePlaces readers; /* reads and downloads; likewise */
} SymbolSummary;
typedef LIST(SymbolSummary) SymbolSummaries;

SymbolSummary symbol_summary(Arena *arena, const Program *program, const SymbolCopy *copy);
SymbolSummaries program_symbols(Arena *arena, const Program *program); /* each once, by name and place */

const char *declaration_text(Arena *arena, const Variable *variable); /* as "__constant__ Params params" */
const char *program_title(Arena *arena, const Program *program);      /* as "program 'solver'" */
/* As "One copy (rdc), defined in params.cu:4 · written at setup.cu:31 · read by step and reduce". */
const char *usage_text(Arena *arena, const Analysis *analysis, const SymbolSummary *summary);
Strings site_functions(Arena *arena, UsePlaces sites); /* each once */

/* As "One copy (rdc)" or "3 copies, one in each unit (written in a.cu, not written in b.cu and c.cu)". */
char *copies_text(Arena *arena, Path root, const SymbolSummary *summary);

/* As "0.2 KiB of 64 KiB used in program 'solver'". */
char *bank_text(Arena *arena, Path root, const Program *program, const Module *module);
