/* Findings for a person at a terminal. */
#include "protocol/report/report.h"
#include "protocol/report/terminal.h"

#include <string.h>

enum { CONTEXT_BYTES = 80, LONGEST_MARK = 120 };

typedef struct {
  Buffer *output;
  const Report *report;
  int gutter; /* the width of the line numbers */
} Page;

static const char *paint(const Page *page, Style style, const char *text) {
  return styled(page->report->arena, page->report->has_colour, style, text);
}

static const char *margin(const Page *page, const char *number, const char *rule) {
  return paint(page, STYLE_FRAME, arena_printf(page->report->arena, "%*s%s", page->gutter, number, rule));
}

static uint32_t start_of_character(const Text *text, uint32_t offset) {
  while (offset && offset < text->length && (text->bytes[offset] & 0xC0) == 0x80)
    offset--;
  return offset;
}

/* The span's first line, cut to the part around it, with a mark below. */
static void put_excerpt(const Page *page, Span span, char mark, Style style, const char *label) {
  Arena *arena = page->report->arena;
  const Text *text = source_text(page->report->sources, span.path);
  uint32_t line = text_line_of(text, span.begin), start = text_line_start(text, line),
           end = text_line_end(text, line);
  uint32_t begin = span.begin < start ? start : span.begin < end ? span.begin : end;
  uint32_t stop = span.end < begin ? begin : span.end < end ? span.end : end;
  stop = stop - begin > LONGEST_MARK ? start_of_character(text, begin + LONGEST_MARK) : stop;
  uint32_t from = begin - start > CONTEXT_BYTES ? start_of_character(text, begin - CONTEXT_BYTES) : start;
  uint32_t to = end - stop > CONTEXT_BYTES ? start_of_character(text, stop + CONTEXT_BYTES) : end;
  buffer_printf(page->output, "%s%s", margin(page, arena_printf(arena, "%u", line + 1), " | "),
                from > start ? "…" : "");
  size_t indent = terminal_append(page->output, text->bytes + from, begin - from) + (from > start);
  size_t width = terminal_append(page->output, text->bytes + begin, stop > begin ? stop - begin : 0);
  terminal_append(page->output, text->bytes + stop, to > stop ? to - stop : 0);
  char *marks = memset(arena_alloc(arena, width + 2), mark, width ? width : 1);
  buffer_printf(page->output, "%s\n%s%*s%s\n", to < end ? "…" : "", margin(page, "", " | "), (int)indent, "",
                paint(page, style, *label ? arena_printf(arena, "%s %s", marks, label) : marks));
}

static void put_place(const Page *page, const char *arrow, Span span) {
  const Report *report = page->report;
  Region region = report_region(report->sources, span, COLUMNS_CHARACTERS);
  buffer_printf(page->output, "%s %s:%u:%u\n%s\n", margin(page, "", arrow),
                terminal_line(report->arena, path_display(report->root, span.path)), region.line,
                region.column, margin(page, "", " |"));
}

static void put_finding(Page *page, const Finding *finding) {
  const Report *report = page->report;
  Style style = finding->severity == SEVERITY_ERROR     ? STYLE_ERROR
                : finding->severity == SEVERITY_WARNING ? STYLE_WARNING
                                                        : STYLE_HINT;
  uint32_t last_line = span_line(report->sources, finding->span);
  EACH (note, finding->notes)
    if (span_line(report->sources, note.span) > last_line)
      last_line = span_line(report->sources, note.span);
  page->gutter = (int)strlen(arena_printf(report->arena, "%u", last_line));
  buffer_printf(
      page->output, "%s%s\n",
      paint(page, style,
            arena_printf(report->arena, "%s[%s]", severity_name(finding->severity), finding->rule->name)),
      paint(page, STYLE_BOLD, arena_printf(report->arena, ": %s", finding->message)));
  put_place(page, "-->", finding->span);
  put_excerpt(page, finding->span, '^', style, "");
  Path path = finding->span.path;
  EACH (note, finding->notes) {
    buffer_printf(page->output, "%s\n", margin(page, "", " |"));
    if (note.span.path != path)
      put_place(page, ":::", note.span);
    path = note.span.path;
    put_excerpt(page, note.span, '-', STYLE_FRAME, note.message);
  }
  EACH (fix, finding->fixes)
    buffer_printf(page->output, "%s %s %s\n", margin(page, "", " ="),
                  paint(page, STYLE_FIX,
                        fix.is_safe      ? "fix:"
                        : fix.is_partial ? "fix (in an editor):"
                                         : "fix (unsafe):"),
                  terminal_line(report->arena, fix.title));
  buffer_putc(page->output, '\n');
}

void render_text(Buffer *output, const Report *report) {
  Page page = {.output = output, .report = report};
  EACH (finding, report->findings)
    put_finding(&page, finding);
}
