#include "analysis/project/build/make/makefile.h"

#include "analysis/project/build/make/text.h"
#include "base/file.h"
#include "base/strings.h"

typedef struct {
  bool is_live, was_taken, is_guessed;
} Conditional;

typedef struct {
  Makefile *makefile;
  MakeState *state;
  const char *at;
  uint32_t line;
  bool counts_lines; /* the text of an $(eval) has none of its own */
  LIST(Conditional) conditionals;
  MakeRule *rule; /* the one that a recipe line would join */
} Parser;

/* With its continuation lines, and their backslashes. NULL at the end. */
static char *next_line(Parser *parser) {
  const char *start = parser->at, *end = start;
  if (!*start)
    return NULL;
  parser->state->place.line = parser->line;
  for (; *end && *end != '\n'; end += 1 + (*end == '\\' && end[1]))
    parser->line += parser->counts_lines && starts_with(end, "\\\n");
  parser->line += parser->counts_lines;
  parser->at = end + (*end != '\0');
  return arena_strndup(parser->state->arena, start, (size_t)(end - start));
}

/* One line, with no comment and no blanks in front. */
static const char *plain_line(Arena *arena, const char *line) {
  Buffer text = {0};
  int depth = 0;
  for (const char *at = line; *at && (*at != '#' || depth); at++) {
    depth += (*at == '(' && (depth || (at > line && at[-1] == '$'))) - (*at == ')' && depth);
    if (starts_with(at, "\\\n")) {
      while (text.length && strchr(" \t", text.bytes[text.length - 1]))
        text.length--;
      buffer_putc(&text, ' ');
      at += 1 + strspn(at + 2, " \t");
    } else {
      at += starts_with(at, "\\#");
      buffer_putc(&text, *at);
    }
  }
  const char *plain = buffer_finish(&text, arena);
  return plain + strspn(plain, " \t");
}

/* What follows the keyword, or NULL if the line does not start with it. */
static const char *after_keyword(const char *line, const char *keyword) {
  const char *rest = after_prefix(line, keyword);
  if (!rest || !strchr(" \t(", *rest))
    return NULL;
  rest += strspn(rest, " \t");
  return *rest == '=' || (*rest && strchr(":+?", *rest) && rest[1] == '=') ? NULL : rest;
}

/* ifeq ($(GPU), 1)  offers GPU=1. */
static void offer_switch(MakeState *state, const char *reference, const char *value) {
  Strings parts = strings_split(state->arena, reference, "$(){} \t");
  if (parts.count && parts.count <= 1U + starts_with(reference, "$(strip") && *value && !strchr(value, '$'))
    strings_add(state->arena, &state->reader->build.switches,
                arena_printf(state->arena, "%s=%s", LAST(parts), value));
}

static bool are_equal(MakeState *state, const char *text, bool *is_guessed) {
  Arena *arena = state->arena;
  const char *left = text + (*text != '\0'), *left_end, *right, *right_end;
  if (*text == '(') {
    left_end = make_find(left, ",");
    right = left_end + (*left_end != '\0');
    right_end = make_find(right, ")");
  } else {
    left_end = left + strcspn(left, *text == '"' ? "\"" : "'");
    right = left_end + (*left_end != '\0');
    right += strspn(right, " \t");
    const char *quote = *right == '"' ? "\"" : "'";
    right += *right != '\0';
    right_end = right + strcspn(right, quote);
  }
  left = trimmed(arena, arena_strndup(arena, left, (size_t)(left_end - left)));
  right = trimmed(arena, arena_strndup(arena, right, (size_t)(right_end - right)));
  const char *one = make_expand(state, left), *other = make_expand(state, right);
  *is_guessed |= is_untold(one) || is_untold(other);
  if (string_equal(one, other) && !is_untold(one))
    return true;
  offer_switch(state, *left == '$' ? left : right, *left == '$' ? right : left);
  return false;
}

static bool is_condition(const char *line) {
  return after_keyword(line, "ifeq") || after_keyword(line, "ifneq") || after_keyword(line, "ifdef") ||
         after_keyword(line, "ifndef");
}

static bool condition_holds(MakeState *state, const char *line, bool *is_guessed) {
  const char *rest = line + strcspn(line, " \t(");
  rest += strspn(rest, " \t");
  bool is_negated = line[2] == 'n';
  if (line[2 + is_negated] == 'e')
    return are_equal(state, rest, is_guessed) != is_negated;
  const char *name = trimmed(state->arena, make_expand(state, rest));
  if (!make_has_text(state, name))
    offer_switch(state, name, "1");
  return make_has_text(state, name) != is_negated;
}

static bool is_live(const Parser *parser) {
  return !parser->conditionals.count || LAST(parser->conditionals).is_live;
}

static bool read_conditional(Parser *parser, const char *line) {
  const char *alternative = after_keyword(line, "else");
  if (after_keyword(line, "endif")) {
    parser->conditionals.count -= parser->conditionals.count > 0;
    return true;
  }
  if (is_condition(line)) {
    bool is_guessed = !is_live(parser) && LAST(parser->conditionals).is_guessed;
    Conditional opened = {.was_taken = !is_live(parser), .is_guessed = is_guessed};
    PUSH(parser->state->arena, parser->conditionals, opened);
  } else if (!alternative || !parser->conditionals.count) {
    return alternative != NULL;
  }
  Conditional *open = &LAST(parser->conditionals);
  line = alternative ? alternative : line;
  open->is_live =
      !open->was_taken && (!is_condition(line) || condition_holds(parser->state, line, &open->is_guessed));
  open->was_taken |= open->is_live;
  return true;
}

/* Takes `override`, `export` and `private` off the front. */
static const char *after_modifiers(const char *line, MakeStrength *strength, bool *is_exported) {
  for (const char *rest;; line = rest)
    if ((rest = after_keyword(line, "override")))
      *strength = SET_BY_OVERRIDE;
    else if ((rest = after_keyword(line, "export")))
      *is_exported = true;
    else if (!(rest = after_keyword(line, "private")))
      return line;
}

static bool split_assignment(MakeState *state, const char *line, TargetAssignment *assignment) {
  const char *sign = make_find(line, ":=;"), *equals = sign + strspn(sign, ":");
  if (*equals != '=')
    return false;
  sign -= sign == equals && sign > line && strchr("+?!", sign[-1]);
  assignment->name =
      trimmed(state->arena, make_expand(state, arena_strndup(state->arena, line, (size_t)(sign - line))));
  assignment->sign = arena_strndup(state->arena, sign, (size_t)(equals + 1 - sign));
  assignment->value = equals + 1 + strspn(equals + 1, " \t");
  return true;
}

static const char *read_definition(Parser *parser) {
  Buffer body = {0};
  Provenance place = parser->state->place;
  int depth = 1;
  for (const char *line; (line = next_line(parser));) {
    const char *plain = plain_line(parser->state->arena, line);
    if (!(depth += (after_keyword(plain, "define") != NULL) - (after_keyword(plain, "endef") != NULL)))
      break;
    buffer_printf(&body, "%s%s", body.bytes ? "\n" : "", line);
  }
  parser->state->place = place;
  return buffer_finish(&body, parser->state->arena);
}

static void read_includes(Parser *parser, const char *names, bool is_required) {
  MakeState *state = parser->state;
  Strings patterns = make_words(state->arena, make_expand(state, names));
  EACH (pattern, patterns) {
    Strings paths = reader_glob_as_written(state->reader, state->folder, pattern);
    EACH (path, paths)
      makefile_read(parser->makefile, path);
    /* What configuring would have written may hold anything. */
    if (!paths.count && is_required && !is_word_in(path_extension(pattern), ".d .dep"))
      reader_doubt(state->reader, "-dc .o");
  }
}

static bool read_directive(Parser *parser, const char *line) {
  MakeState *state = parser->state;
  const char *rest;
  if ((rest = after_keyword(line, "include")) || (rest = after_keyword(line, "-include")) ||
      (rest = after_keyword(line, "sinclude"))) {
    read_includes(parser, rest, *line == 'i');
  } else if ((rest = after_keyword(line, "vpath"))) {
    rest = make_expand(state, rest);
    size_t length = strcspn(rest, " \t");
    PUSH(state->arena, parser->makefile->search_paths,
         (SearchPath){arena_strndup(state->arena, rest, length), rest + length});
  } else if ((rest = after_keyword(line, "undefine"))) {
    make_undefine(state, trimmed(state->arena, make_expand(state, rest)));
  }
  return rest || after_keyword(line, "unexport");
}

static Strings names_in(MakeState *state, const char *text, size_t length) {
  Strings names = {0}, words = make_words(state->arena, arena_strndup(state->arena, text, length));
  EACH (word, words) {
    while (starts_with(word, "./") && word[2])
      word += 1 + strspn(word + 1, "/");
    PUSH(state->arena, names, word);
  }
  return names;
}

/* .cu.o:  is  %.o: %.cu */
static void convert_suffix_rule(Arena *arena, MakeRule *rule) {
  const char *name = rule->targets.items[0];
  const char *from = *name == '.' ? arena_strndup(arena, name, 1 + strcspn(name + 1, ".")) : "";
  if (rule->prerequisites.count || (!is_cuda_source(from) && !is_host_source(from)))
    return;
  rule->targets.items[0] = arena_printf(arena, "%%%s", name + strlen(from));
  PUSH(arena, rule->prerequisites, arena_printf(arena, "%%%s", from));
}

static void file_rule(Makefile *makefile, const MakeRule *rule) {
  MakeState *state = &makefile->state;
  if (strchr(rule->targets.items[0], '%')) {
    PUSH(state->arena, makefile->pattern_rules, rule);
    return;
  }
  EACH (target, rule->targets) {
    MakeRules *rules = map_get(&makefile->rules, hash_string(target));
    state->exports_all |= string_equal(target, ".EXPORT_ALL_VARIABLES");
    if (!rules) {
      map_put(state->arena, &makefile->rules, hash_string(target), rules = NEW(state->arena, MakeRules));
      if (*target != '.' || strchr(target, '/'))
        PUSH(state->arena, makefile->targets, target);
    }
    PUSH(state->arena, *rules, rule);
  }
}

static bool read_target_assignment(Parser *parser, Strings targets, const char *rest) {
  MakeState *state = parser->state;
  TargetAssignment assignment = {.strength = SET_BY_FILE, .from = state->place};
  if (!split_assignment(state, after_modifiers(rest + strspn(rest, " \t"), &assignment.strength, &(bool){0}),
                        &assignment))
    return false;
  if (*assignment.sign == ':')
    assignment.value = replace_all(state->arena, make_expand(state, assignment.value), "$", "$$");
  EACH (target, targets) {
    assignment.pattern = target;
    PUSH(state->arena, parser->makefile->assignments, assignment);
  }
  return true;
}

static void read_rule(Parser *parser, const char *line) {
  MakeState *state = parser->state;
  Arena *arena = state->arena;
  /* The colon may come out of a variable, and a line with none may be there for its $(eval). */
  bool is_expanded = !*make_find(line, ":");
  line = is_expanded ? make_expand(state, line) : line;
  const char *colon = make_find(line, ":"), *rest = colon + strspn(colon, ":");
  const char *head = arena_strndup(arena, line, (size_t)(colon - line));
  head = is_expanded ? head : make_expand(state, head);
  MakeRule *rule = parser->rule = NEW(arena, MakeRule);
  rule->targets = names_in(state, head, strlen(head));
  if (!*colon || !rule->targets.count || read_target_assignment(parser, rule->targets, rest))
    return;
  const char *semicolon = make_find(rest, ";");
  if (*semicolon)
    PUSH(arena, rule->recipe, (Word){semicolon + 1, state->place});
  rest = make_expand(state, arena_strndup(arena, rest, (size_t)(semicolon - rest)));
  if (*(colon = make_find(rest, ":"))) {
    Strings patterns = names_in(state, rest, (size_t)(colon - rest));
    rule->static_pattern = patterns.count ? patterns.items[0] : NULL;
    rest = colon + 1;
  }
  const char *bar = make_find(rest, "|");
  rule->order_only = names_in(state, bar + (*bar != '\0'), strlen(bar) - (*bar != '\0'));
  /* What waits for a second expansion stays in one piece. */
  if (strchr(rest, '$'))
    PUSH(arena, rule->prerequisites, arena_strndup(arena, rest, (size_t)(bar - rest)));
  else
    rule->prerequisites = names_in(state, rest, (size_t)(bar - rest));
  convert_suffix_rule(arena, rule);
  file_rule(parser->makefile, rule);
}

static void read_statement(Parser *parser, const char *whole) {
  MakeState *state = parser->state;
  TargetAssignment assignment = {.sign = "=", .strength = SET_BY_FILE};
  bool is_exported = false;
  const char *line = after_modifiers(whole, &assignment.strength, &is_exported);
  const char *defined = after_keyword(line, "define"), *body = defined ? read_definition(parser) : NULL;
  if (!is_live(parser)) {
    if (LAST(parser->conditionals).is_guessed)
      reader_doubt(state->reader, whole);
    return;
  }
  parser->rule = NULL;
  if (split_assignment(state, defined ? defined : line, &assignment) || defined) {
    const char *name = assignment.name ? assignment.name : trimmed(state->arena, make_expand(state, defined));
    make_assign(state, &state->global, name, assignment.sign, body ? body : assignment.value,
                assignment.strength);
    if (is_exported)
      strings_add(state->arena, &state->exported, name);
  } else if (is_exported) {
    Strings names = make_words(state->arena, make_expand(state, line));
    state->exports_all |= !*line;
    EACH (name, names)
      strings_add(state->arena, &state->exported, name);
  } else if (!read_directive(parser, line)) {
    read_rule(parser, line);
  }
}

static void parse(Makefile *makefile, const char *text, Provenance start, bool counts_lines) {
  MakeState *state = &makefile->state;
  Provenance outer = state->place;
  Parser parser = {
      .makefile = makefile, .state = state, .at = text, .line = start.line, .counts_lines = counts_lines};
  if (!reader_descend(state->reader))
    return;
  state->place = start;
  for (const char *line; (line = next_line(&parser)) && reader_spend(state->reader, strlen(line) * 2);) {
    const char *plain = plain_line(state->arena, line);
    if (*line == '\t' && parser.rule && is_live(&parser))
      PUSH(state->arena, parser.rule->recipe, (Word){line + 1, state->place});
    else if (*plain && !read_conditional(&parser, plain))
      read_statement(&parser, plain);
  }
  state->place = outer;
  reader_ascend(state->reader);
}

void makefile_read_text(Makefile *makefile, const char *text, Provenance start) {
  parse(makefile, text, start, true);
}

bool makefile_read(Makefile *makefile, const char *name) {
  MakeState *state = &makefile->state;
  const char *path = path_join(state->arena, state->folder, name), *text = reader_text(state->reader, path);
  if (text) {
    make_assign(state, &state->global, "MAKEFILE_LIST", "+=", name, SET_BY_FILE);
    makefile_read_text(makefile, text, (Provenance){file_resolve(path), 1});
  }
  return text != NULL;
}

static void evaluate(MakeState *state, const char *text) {
  parse((Makefile *)state, text, state->place, false);
}

Makefile *makefile_create(BuildReader *reader, const char *folder) {
  static const char *const defaults[][2] = {{"CC", "cc"},
                                            {"CXX", "g++"},
                                            {"AR", "ar"},
                                            {"ARFLAGS", "rv"},
                                            {"LD", "ld"},
                                            {"RM", "rm -f"},
                                            {"MAKE", "make"},
                                            {"MAKE_VERSION", "4.3"},
                                            {"OUTPUT_OPTION", "-o $@"},
                                            {"COMPILE.c", "$(CC) $(CFLAGS) $(CPPFLAGS) -c"},
                                            {"COMPILE.cc", "$(CXX) $(CXXFLAGS) $(CPPFLAGS) -c"},
                                            {"COMPILE.cpp", "$(COMPILE.cc)"},
                                            {"LINK.c", "$(CC) $(CFLAGS) $(CPPFLAGS) $(LDFLAGS)"},
                                            {"LINK.cc", "$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(LDFLAGS)"},
                                            {"LINK.cpp", "$(LINK.cc)"},
                                            {"LINK.o", "$(CC) $(LDFLAGS)"}};
  Makefile *makefile = NEW(reader->arena, Makefile);
  MakeState *state = &makefile->state;
  *state = (MakeState){.reader = reader,
                       .arena = reader->arena,
                       .folder = folder,
                       .scope = &state->global,
                       .evaluate = evaluate};
  for (size_t i = 0; i < COUNT_OF(defaults); i++)
    make_assign(state, &state->global, defaults[i][0], "=", defaults[i][1], SET_BY_DEFAULT);
  make_bind(state, &state->global, "CURDIR", folder);
  make_bind(state, &state->global, "PWD", folder);
  return makefile;
}
