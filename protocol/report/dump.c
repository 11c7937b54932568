#include "protocol/report/dump.h"
#include "analysis/code/print.h"
#include "base/strings.h"
#include <inttypes.h>

typedef struct {
  Buffer *output;
  Arena *arena;
  const Analysis *analysis;
  Path file;
} Dump;

static const char *label(const Dump *dump, Span span) {
  return span.path ? span_label(dump->arena, dump->analysis->sources, dump->analysis->project->root, span)
                   : "nowhere";
}

static void dump_unit(const Dump *dump, const Facts *facts) {
  static const char *const sides[] = {"", "host", "device", "host and device"};
  EACH (variable, facts->variables)
    if (principal_span(variable->declarations).path == dump->file)
      buffer_printf(dump->output, "variable %s: %s %s, at %s\n", variable->qualified_name,
                    variable->space == SPACE_HOST ? "host" : space_keyword(variable->space),
                    variable->type_name, label(dump, principal_span(variable->declarations)));
  EACH_REF (routine, facts->code.routines) {
    const Body *body = routine->anchor.path == dump->file
                           ? body_decode(dump->arena, facts->code.bodies.items[routine->body].encoded)
                           : NULL;
    if (!body)
      continue;
    buffer_printf(dump->output, "\nroutine %s, as the %s pass reads it, at %s\n", routine->name,
                  sides[routine->sides & SIDE_BOTH], label(dump, routine->anchor));
    body_print(dump->output, body);
  }
}

static void dump_amount(const Dump *dump, const char *name, const Amount *amount) {
  if (amount_is_known(amount))
    buffer_printf(dump->output, " %s=", name);
  for (uint32_t i = 0; i < amount->samples.count; i++)
    buffer_printf(dump->output, "%s%" PRId64, i ? "|" : "", amount->samples.items[i]);
}

static void dump_pointer(const Dump *dump, Witness witness, const char *role, const Pointer *pointer) {
#define STORAGE_NAME(name) #name,
  static const char *const storages[] = {STORAGES(STORAGE_NAME)};
  if (!pointer->storage && !pointer->object)
    return;
  buffer_printf(dump->output, "  %s: %s '%s' of %s, from %s", role, storages[pointer->storage], pointer->name,
                *pointer->element.name ? pointer->element.name : "bytes",
                label(dump, site_span(witness, pointer->born)));
  dump_amount(dump, "size", &pointer->size);
  dump_amount(dump, "offset", &pointer->offset);
  buffer_puts(dump->output, pointer->freed.routine ? " freed\n" : "\n");
}

static void dump_event(const Dump *dump, Witness witness) {
#define NAME_OF(name) #name,
  static const char *const kinds[] = {EVENT_KINDS(NAME_OF)}, *const amounts[] = {AMOUNTS(NAME_OF)};
  const Event *event = witness.event;
  buffer_printf(dump->output, "%s %s", kinds[event->kind], event->callee);
  EACH (site, event->trace)
    buffer_printf(dump->output, " < %s", label(dump, site_span(witness, site)));
  for (int i = 0; i < AMOUNT_KIND_COUNT; i++)
    dump_amount(dump, amounts[i], event->amounts[i]);
  if (event->faults | event->doubts | event->unknowns)
    buffer_printf(dump->output, " faults=%#x doubts=%#x unknowns=%#x", event->faults, event->doubts,
                  event->unknowns);
  buffer_printf(dump->output, event->other.count ? " other=%s\n" : "\n",
                label(dump, step_span(witness, event->other, 0)));
  dump_pointer(dump, witness, "first", event->first);
  dump_pointer(dump, witness, "second", event->second);
  dump_pointer(dump, witness, "held", event->held);
}

static void dump_events(const Dump *dump, const Flow *flow) {
  for (int kind = 0; kind < EVENT_KIND_COUNT; kind++)
    EACH (witness, flow->witnesses[kind]) {
      bool passes_through = false;
      EACH (site, witness.event->trace)
        passes_through |= site_span(witness, site).path == dump->file;
      if (passes_through)
        dump_event(dump, witness);
    }
}

void dump_text(Buffer *output, Arena *arena, const Analysis *analysis, Path file) {
  Dump dump = {output, arena, analysis, file};
  const Facts *facts = NULL;
  EACH (parsed, analysis->units)
    if (parsed->facts && (parsed->unit->path == file || (!facts && facts_file(parsed->facts, file))))
      facts = parsed->facts;
  buffer_puts(output, "# Facts and code\n");
  if (facts)
    dump_unit(&dump, facts);
  buffer_puts(output, "\n# Events\n");
  EACH (program, analysis->programs)
    dump_events(&dump, program->flow);
  buffer_puts(output, "\n# Findings\n");
  EACH (finding, analysis->findings) {
    if (finding->span.path != file)
      continue;
    buffer_printf(output, "%s: %s: %s\n", label(&dump, finding->span), finding->rule->name, finding->message);
    EACH (note, finding->notes)
      buffer_printf(output, "  %s: %s\n", label(&dump, note.span), note.message);
  }
}
