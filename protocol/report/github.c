/* Workflow commands and the job summary of GitHub Actions. */
#include "analysis/source/wording.h"
#include "protocol/report/report.h"
#include "protocol/report/terminal.h"

#include <ctype.h>
#include <string.h>

static void put_escaped(Buffer *output, const char *text, const char *special) {
  while (*text) {
    size_t length = strcspn(text, special);
    terminal_append(output, text, length);
    text += length;
    if (*text)
      buffer_printf(output, "%%%02X", (unsigned)*text++);
  }
}

static const char *label_of(const Report *report, Span span) {
  return span_label(report->arena, report->sources, report->repository, span);
}

static void put_command(Buffer *output, const Report *report, const Finding *finding) {
  static const char in_message[] = "%\r\n", in_property[] = "%\r\n:,";
  Region region = report_region(report->sources, finding->span, COLUMNS_CHARACTERS);
  buffer_printf(
      output, "::%s file=", finding->severity == SEVERITY_HINT ? "notice" : severity_name(finding->severity));
  put_escaped(output, repository_path(report, finding->span.path), in_property);
  buffer_printf(output, ",line=%u,endLine=%u", region.line, region.end_line);
  if (region.line == region.end_line)
    buffer_printf(output, ",col=%u,endColumn=%u", region.column, region.end_column);
  buffer_printf(output, ",title=cudalens (%s)::", finding->rule->name);
  /* The log shows no properties, so the place is repeated. */
  put_escaped(output,
              arena_printf(report->arena, "%s: %s", label_of(report, finding->span), finding->message),
              in_message);
  EACH (note, finding->notes)
    put_escaped(output, arena_printf(report->arena, "\n%s: %s", label_of(report, note.span), note.message),
                in_message);
  buffer_putc(output, '\n');
}

/* A step shows only ten of each kind, so the most severe go first. */
void render_github(Buffer *output, const Report *report) {
  for (Severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--)
    EACH (finding, report->findings)
      if (finding->severity == severity)
        put_command(output, report, finding);
}

static void put_cell(Buffer *output, Arena *arena, const char *text) {
  buffer_puts(output, "| ");
  for (text = terminal_line(arena, text); *text; text++)
    buffer_printf(output, ispunct((unsigned char)*text) && !strchr("-',;", *text) ? "\\%c" : "%c", *text);
  buffer_putc(output, ' ');
}

void render_github_summary(Buffer *output, const Report *report) {
  Arena *arena = report->arena;
  buffer_printf(output, "### cudalens\n\n%s in %s, %u incomplete.\n",
                count_text(arena, report->findings.count, "finding", "findings"),
                count_text(arena, report->analysed, "unit", "units"), report->incomplete.count);
  if (report->findings.count)
    buffer_puts(output, "\n| Severity | Rule | Place | Message |\n|---|---|---|---|\n");
  EACH (finding, report->findings) {
    put_cell(output, arena, severity_name(finding->severity));
    put_cell(output, arena, finding->rule->name);
    put_cell(output, arena, label_of(report, finding->span));
    put_cell(output, arena, finding->message);
    buffer_puts(output, "|\n");
  }
}
