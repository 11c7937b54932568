#include "analysis/project/build/shell.h"

#include "analysis/project/build/invocation.h"
#include "analysis/project/build/utilities.h"
#include "analysis/source/lexer.h"
#include "base/file.h"
#include "base/strings.h"

typedef struct {
  const char *text; /* as written, with its quotes; "" at the end */
  uint32_t line;
  bool is_operator;
} ShellToken;

typedef struct {
  Shell shell;
  Arena *arena;
  LIST(ShellToken) tokens;
  uint32_t next;
  Map *variables;
  Buffer *output;
  const char *input; /* from a pipe, or NULL */
} Script;

static const char *output_of(Shell shell, Map *variables, const char *text);

/* Past the quotes, the substitution or the one character at `at`. */
static const char *skip_part(const char *at) {
  bool is_bracket = *at == '$' && (at[1] == '(' || at[1] == '{');
  if (!is_bracket && !strchr("'\"`", *at))
    return at + 1 + (*at == '\\' && at[1]);
  char opener = at[is_bracket], closer = (char)(!is_bracket ? opener : opener == '(' ? ')' : '}');
  int depth = 0;
  for (at += 1 + is_bracket; *at && (*at != closer || depth);
       at += 1 + (*at == '\\' && at[1] && opener != '\''))
    depth += is_bracket      ? (*at == opener) - (*at == closer)
             : opener == '"' ? (*at == '(' && at[-1] == '$') - (*at == ')' && depth)
                             : 0;
  return *at ? at + 1 : at;
}

static void tokenize(Script *script, const char *text) {
  uint32_t line = 1;
  for (const char *at = text, *end; *at; at = end) {
    const char *sign = at + strspn(at, "0123456789");
    bool is_redirection = *sign == '<' || *sign == '>' || starts_with(at, "&>");
    bool is_operator = is_redirection || strchr("\n;&|()", *at),
         is_blank = strchr(" \t#", *at) || starts_with(at, "\\\n");
    if (is_blank)
      end = at + (*at == '#' ? strcspn(at, "\n") : *at == '\\' ? 2 : 1);
    else if (is_operator)
      end = is_redirection ? sign + strspn(sign, "<>&") : at + 1 + (strchr(";&|", *at) && at[1] == *at);
    else
      for (end = at; *end && !strchr(" \t\n;&|()<>", *end) && !starts_with(end, "\\\n");)
        end = skip_part(end);
    if (!is_blank)
      PUSH(script->arena, script->tokens,
           (ShellToken){arena_strndup(script->arena, at, (size_t)(end - at)), line, is_operator});
    for (; at < end; at++)
      line += *at == '\n';
  }
  PUSH(script->arena, script->tokens, (ShellToken){"", line, true});
}

static const char *variable(Script *script, const char *name) {
  const Shell *shell = &script->shell;
  const char *value = map_get(script->variables, hash_string(name));
  if (!value && is_word_in(name, "0 BASH_SOURCE BASH_SOURCE[0] PWD"))
    value = *name == 'P' ? shell->folder : shell->from.source;
  if (!value && shell->find_variable)
    value = shell->find_variable(shell, name);
  value = value ? value : environment_folder(name);
  return value ? value : "";
}

static const char *expand_whole(Script *script, const char *word);

/* ${name}, ${name:-default} and ${name%.suffix} */
static const char *expand_braces(Script *script, const char *inside) {
  size_t length = strcspn(inside, ":-=%#/");
  const char *value = variable(script, arena_strndup(script->arena, inside, length)), *rest = inside + length;
  rest += *rest == ':';
  if (*rest == '-' || *rest == '=')
    return *value ? value : expand_whole(script, rest + 1);
  if (string_equal(rest, "%.*"))
    return arena_strndup(script->arena, value, strlen(value) - strlen(path_extension(value)));
  if (*rest == '%' && ends_with(value, rest + 1))
    return arena_strndup(script->arena, value, strlen(value) - strlen(rest + 1));
  return *rest ? UNTOLD : value;
}

/* The value of the $ or ` at `*at`, which moves past it. */
static const char *substitute(Script *script, const char **at) {
  const char *start = *at, *end = skip_part(start);
  if (end == start + 1) {
    while (is_identifier_byte(*end) && *end != '$')
      end++;
    end += end == start + 1 && *end && strchr("?@*#$", *end);
    *at = end;
    return end == start + 1 ? "$"
           : start[1] == '?'
               ? UNTOLD
               : variable(script, arena_strndup(script->arena, start + 1, (size_t)(end - start - 1)));
  }
  *at = end;
  const char *first = start + 1 + (*start == '$');
  const char *inside = arena_strndup(script->arena, first, end > first ? (size_t)(end - first - 1) : 0);
  return starts_with(start, "${") ? expand_braces(script, inside)
                                  : output_of(script->shell, script->variables, inside);
}

static void end_field(Script *script, Buffer *field, bool is_pattern, Strings *fields) {
  if (!field->bytes)
    return;
  const char *text = buffer_finish(field, script->arena);
  Strings paths =
      is_pattern ? reader_glob_as_written(script->shell.reader, script->shell.folder, text) : (Strings){0};
  EACH (path, paths)
    PUSH(script->arena, *fields, path);
  if (!paths.count)
    PUSH(script->arena, *fields, text);
}

static void expand_word(Script *script, const char *word, bool splits, Strings *fields) {
  BuildReader *reader = script->shell.reader;
  Buffer field = {0};
  char quote = 0;
  bool is_pattern = false;
  if (!reader_descend(reader))
    return;
  for (const char *at = word; *at;) {
    if (quote != '\'' && (*at == '$' || *at == '`')) {
      const char *value = substitute(script, &at);
      for (value = reader_spend(reader, strlen(value) * 4) ? value : ""; *value; value++) {
        is_pattern |= !quote && splits && *value == '*';
        if (!quote && splits && strchr(" \t\n", *value))
          end_field(script, &field, is_pattern, fields);
        else
          buffer_putc(&field, *value);
      }
    } else if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`\n", at[1])))) {
      buffer_append(&field, at + 1, at[1] != '\n');
      at += 2;
    } else if (quote ? *at == quote : *at == '"' || *at == '\'') {
      quote = (char)(quote ? 0 : *at);
      buffer_append(&field, at++, 0);
    } else {
      is_pattern |= !quote && splits && strchr("*?", *at);
      buffer_putc(&field, *at++);
    }
  }
  end_field(script, &field, is_pattern, fields);
  reader_ascend(reader);
}

static const char *expand_whole(Script *script, const char *word) {
  Strings fields = {0};
  expand_word(script, word, false, &fields);
  return fields.count ? fields.items[0] : "";
}

static ShellToken peek(const Script *script) {
  return script->tokens.items[script->next];
}

static bool accept(Script *script, const char *texts) {
  bool is_there = is_word_in(peek(script).text, texts);
  script->next += is_there;
  return is_there;
}

static size_t assigned_name_length(const char *word) {
  size_t length = 0;
  while (is_identifier_byte(word[length]))
    length++;
  return word[length] == '=' || starts_with(word + length, "+=") ? length : 0;
}

static void assign(Script *script, const char *word, Provenance from) {
  size_t length = assigned_name_length(word);
  const char *name = arena_strndup(script->arena, word, length), *value = strchr(word, '=') + 1;
  if (word[length] == '+')
    value = arena_printf(script->arena, "%s%s", variable(script, name), value);
  map_put(script->arena, script->variables, hash_string(name), value);
  if (script->shell.counts_lines)
    script->shell.trail = trail_extend(script->arena, script->shell.trail, value, from, NULL);
}

static ExitStatus perform(Script *script, Strings words, Provenance from) {
  Shell *shell = &script->shell;
  const char *name = path_name(words.items[0]);
  if (is_word_in(name, "export local readonly") || assigned_name_length(LAST(words))) {
    bool is_all_assignments = true;
    EACH_REF (word, words)
      is_all_assignments &= assigned_name_length(*word) || (word == words.items && !strchr(*word, '=') &&
                                                            is_word_in(name, "export local readonly"));
    EACH (word, words)
      if (is_all_assignments && assigned_name_length(word))
        assign(script, word, from);
    if (is_all_assignments)
      return EXIT_TRUE;
  }
  if (is_word_in(name, "cd pushd") && words.count > 1) {
    shell->folder = path_join(script->arena, shell->folder, LAST(words));
    return EXIT_TRUE;
  }
  if (is_word_in(name, "make gmake") && shell->run_make) {
    shell->run_make(shell, words);
    return EXIT_TRUE;
  }
  Words command = {0};
  trail_add_words(script->arena, &command, words, shell->trail, from);
  if (!script->output && read_invocation(shell->reader, shell->folder, command, from))
    return EXIT_TRUE;
  Buffer unheard = {0};
  ExitStatus status = utility_answer(shell->reader, shell->folder, words, script->input,
                                     script->output ? script->output : &unheard);
  buffer_release(&unheard);
  return status;
}

static ExitStatus run_simple(Script *script, bool is_live) {
  Provenance from = script->shell.from;
  from.line = script->shell.counts_lines ? peek(script).line : from.line;
  Strings words = {0};
  Buffer *output = script->output, discarded = {0};
  bool is_head = true;
  for (ShellToken token = peek(script); !token.is_operator || strpbrk(token.text, "<>");
       token = peek(script)) {
    script->next++;
    is_head &= assigned_name_length(token.text) || is_word_in(token.text, "export local readonly");
    if (token.is_operator) {
      script->next += !peek(script).is_operator;
      script->output = output && is_word_in(token.text, "> >> 1> &>") ? &discarded : script->output;
    } else if (is_live) {
      expand_word(script, token.text, !is_head, &words);
    }
  }
  ExitStatus status = words.count ? perform(script, words, from) : EXIT_TRUE;
  script->output = output;
  buffer_release(&discarded);
  return status;
}

static ExitStatus run_list(Script *script, bool is_live);

/* An untold condition is taken to hold, and what is printed under it is untold. */
static bool holds(Script *script, ExitStatus status) {
  if (status == EXIT_UNTOLD && script->output)
    buffer_puts(script->output, UNTOLD);
  return status != EXIT_FALSE;
}

static void run_if(Script *script, bool is_live) {
  do {
    bool is_taken = holds(script, run_list(script, is_live)) && is_live;
    accept(script, "then");
    run_list(script, is_taken);
    is_live &= !is_taken;
  } while (accept(script, "elif"));
  if (accept(script, "else"))
    run_list(script, is_live);
  accept(script, "fi");
}

static void run_for(Script *script, bool is_live) {
  const char *name = peek(script).text;
  Strings values = {0};
  script->next += !peek(script).is_operator;
  for (accept(script, "in"); !peek(script).is_operator; script->next++)
    if (is_live)
      expand_word(script, peek(script).text, true, &values);
  while (accept(script, "; \n do")) {
  }
  uint32_t body = script->next;
  run_list(script, false);
  uint32_t end = script->next;
  EACH (value, values) {
    map_put(script->arena, script->variables, hash_string(name), value);
    script->next = body;
    run_list(script, true);
  }
  script->next = end;
  accept(script, "done");
}

static ExitStatus run_command(Script *script, bool is_live) {
  ExitStatus status = EXIT_TRUE;
  const char *folder = script->shell.folder;
  if (accept(script, "if")) {
    run_if(script, is_live);
  } else if (accept(script, "for")) {
    run_for(script, is_live);
  } else if (accept(script, "while until")) {
    run_list(script, false);
    accept(script, "do");
    run_list(script, false);
    accept(script, "done");
  } else if (accept(script, "case")) {
    while (*peek(script).text && !accept(script, "esac"))
      script->next++;
    status = EXIT_UNTOLD;
  } else if (accept(script, "( {")) {
    status = run_list(script, is_live);
    script->shell.folder = string_equal(peek(script).text, ")") ? folder : script->shell.folder;
    accept(script, ") }");
  } else {
    return run_simple(script, is_live);
  }
  run_simple(script, false); /* its redirections */
  return status;
}

static bool is_piped(const Script *script) {
  for (const ShellToken *token = &script->tokens.items[script->next];; token++)
    if (token->is_operator && !strpbrk(token->text, "<>"))
      return string_equal(token->text, "|");
}

static ExitStatus run_pipeline(Script *script, bool is_live) {
  bool is_negated = accept(script, "!");
  Buffer *output = script->output, piped = {0};
  ExitStatus status;
  do {
    script->output = output && is_piped(script) ? &piped : output;
    status = run_command(script, is_live);
    script->input = buffer_finish(&piped, script->arena);
  } while (accept(script, "|"));
  script->output = output;
  script->input = NULL;
  return !is_negated || status == EXIT_UNTOLD ? status : status == EXIT_TRUE ? EXIT_FALSE : EXIT_TRUE;
}

static ExitStatus run_list(Script *script, bool is_live) {
  BuildReader *reader = script->shell.reader;
  ExitStatus status = EXIT_TRUE;
  if (!reader_descend(reader)) {
    script->next = script->tokens.count - 1;
    return EXIT_UNTOLD;
  }
  while (*peek(script).text && !is_word_in(peek(script).text, "then elif else fi do done ) }")) {
    uint32_t start = script->next;
    if (accept(script, "; ;; & \n"))
      continue;
    status = run_pipeline(script, is_live);
    while (accept(script, "&& ||")) {
      bool goes_on = holds(script, status) == (*script->tokens.items[script->next - 1].text == '&');
      accept(script, "\n");
      ExitStatus next = run_pipeline(script, is_live && goes_on);
      status = goes_on ? next : status;
    }
    script->next += script->next == start;
    is_live &= reader_spend(reader, script->next - start);
  }
  reader_ascend(reader);
  return status;
}

static void run(Shell shell, Map *variables, const char *text, Buffer *output) {
  Script script = {.shell = shell, .arena = shell.reader->arena, .variables = variables, .output = output};
  if (!reader_spend(shell.reader, strlen(text) * 4))
    return;
  tokenize(&script, text);
  for (run_list(&script, true); *peek(&script).text; run_list(&script, true))
    script.next++;
}

static const char *output_of(Shell shell, Map *variables, const char *text) {
  Buffer output = {0};
  shell.run_make = NULL;
  run(shell, variables, text, &output);
  Strings lines = strings_split(shell.reader->arena, buffer_finish(&output, shell.reader->arena), "\n");
  return strings_join(shell.reader->arena, lines, " ");
}

void shell_run(Shell shell, const char *script) {
  run(shell, &(Map){0}, script, NULL);
}

const char *shell_output(Shell shell, const char *script) {
  return output_of(shell, &(Map){0}, script);
}
