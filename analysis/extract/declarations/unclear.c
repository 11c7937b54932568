#include "analysis/extract/declarations/unclear.h"

void add_unclear(Pass *pass, UnclearKind kind, Span span) {
  if (span.path)
    PUSH(pass->arena, pass->facts->unclear, (Unclear){kind, span});
}

static Spans skipped_spans(Pass *pass) {
  Spans spans = {0};
  EACH (path, pass->files) {
    const OwnFile *file = map_get(&pass->own_files, POINTER_KEY(path));
    EACH (span, file->skipped)
      PUSH(&pass->scratch, spans, span);
  }
  return spans;
}

void extract_inactive_text(Pass *pass) {
  Spans skipped = skipped_spans(pass);
  if (pass->sides != SIDE_DEVICE) {
    EACH (span, skipped)
      add_unclear(pass, UNCLEAR_INACTIVE, span);
    return;
  }
  /* What the host pass skipped stays inactive only where this pass skipped it too. */
  __typeof__(pass->facts->unclear) from_host = pass->facts->unclear;
  pass->facts->unclear = (__typeof__(from_host)){0};
  EACH (host, from_host) {
    if (host.kind != UNCLEAR_INACTIVE) {
      add_unclear(pass, host.kind, host.span);
      continue;
    }
    EACH (span, skipped) {
      span.begin = span.begin > host.span.begin ? span.begin : host.span.begin;
      span.end = span.end < host.span.end ? span.end : host.span.end;
      if (span.path == host.span.path && span.begin < span.end)
        add_unclear(pass, UNCLEAR_INACTIVE, span);
    }
  }
}

/* An error can swallow any part of its function; outside one, any part of its file after it. */
static Span text_around(Pass *pass, Span error) {
  Span around = {.path = error.path, .end = UINT32_MAX};
  EACH (function, pass->facts->functions) {
    const Declaration *definition = definition_in(function->declarations);
    if (definition && span_contains(definition->extent, error) && span_contains(around, definition->extent))
      around = definition->extent;
  }
  return around;
}

/* Device code may be the only one to make an instance. */
static void forget_host_patterns(Pass *pass) {
  uint32_t kept = 0;
  EACH (unclear, pass->facts->unclear)
    if (unclear.kind != UNCLEAR_UNINSTANTIATED ||
        !map_get(&pass->own_files, POINTER_KEY(unclear.span.path)) ||
        is_skipped(pass, unclear.span.path, unclear.span.begin))
      pass->facts->unclear.items[kept++] = unclear;
  pass->facts->unclear.count = kept;
}

void extract_unclear_text(Collector *collector) {
  Pass *pass = collector->pass;
  if (pass->sides == SIDE_DEVICE)
    forget_host_patterns(pass);
  EACH (pattern, collector->patterns)
    if (!map_get(&collector->instantiated, span_key(pattern.place)))
      add_unclear(pass, UNCLEAR_UNINSTANTIATED, pattern.extent);
  if (collector->marks.has_untold_problems)
    EACH (path, pass->files)
      add_unclear(pass, UNCLEAR_ERROR, (Span){.path = path, .end = UINT32_MAX});
  Map seen = {0};
  EACH (problem, pass->facts->problems) {
    Span around = text_around(pass, problem.span);
    if (problem.sides & pass->sides && !problem.missing_include &&
        map_add(&pass->scratch, &seen, span_key(around)))
      add_unclear(pass, UNCLEAR_ERROR, around);
  }
}
