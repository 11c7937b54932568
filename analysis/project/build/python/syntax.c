#include "analysis/project/build/python/syntax.h"

#include "analysis/project/build/python/tokens.h"
#include "base/strings.h"

typedef struct {
  BuildReader *reader;
  const PyToken *at;
} Parser;

/* From the loosest. */
static const char *const operators[] = {"or",          "and", "not",        "== != < > <= >= in is not",
                                        "| ^ & << >>", "+ -", "* / // % **"};
enum { LEVEL_NOT = 2, LEVEL_COMPARISON, LEVEL_ARITHMETIC };

static Node *parse_expression(Parser *parser);
static Node *parse_operators(Parser *parser, size_t level);
static Node *parse_block(Parser *parser, uint32_t least_indent);

static bool is_at(const Parser *parser, const char *texts) {
  return (parser->at->kind == PY_WORD || parser->at->kind == PY_SIGN) && is_word_in(parser->at->text, texts);
}

static bool is_at_line_end(const Parser *parser) {
  return parser->at->kind == PY_NEWLINE || parser->at->kind == PY_END;
}

static const char *accept(Parser *parser, const char *texts) {
  return is_at(parser, texts) ? parser->at++->text : NULL;
}

static const char *take(Parser *parser) {
  return is_at_line_end(parser) ? "" : parser->at++->text;
}

static Node *with(Parser *parser, Node *node, Node *part) {
  if (part)
    PUSH(parser->reader->arena, node->parts, part);
  return node;
}

static Node *make(Parser *parser, NodeKind kind, const char *text, Node *first) {
  Node *node = NEW(parser->reader->arena, Node);
  *node = (Node){.kind = kind, .text = text, .line = first ? first->line : parser->at->line};
  return with(parser, node, first);
}

/* f"-I{root}/include" */
static void add_format(Parser *parser, Node *whole, const char *text) {
  Arena *arena = parser->reader->arena;
  while (*text) {
    size_t plain = strcspn(text, "{}");
    bool is_doubled = text[plain] && text[plain + 1] == text[plain];
    with(parser, whole, make(parser, NODE_STRING, arena_strndup(arena, text, plain + is_doubled), NULL));
    text += plain + (is_doubled ? 2 : text[plain] != '\0');
    size_t inside = is_doubled || !*text ? 0 : strcspn(text, "}");
    Parser inner = {parser->reader,
                    python_tokens(arena, arena_strndup(arena, text, inside), whole->line).items};
    with(parser, whole, inside ? parse_expression(&inner) : NULL);
    text += inside + (inside && text[inside]);
  }
}

/* a, b  with no brackets */
static Node *parse_tuple(Parser *parser, size_t level) {
  Node *first = level ? parse_operators(parser, level) : parse_expression(parser);
  if (!is_at(parser, ","))
    return first;
  Node *tuple = make(parser, NODE_LIST, NULL, first);
  while (accept(parser, ",") && !is_at_line_end(parser) && !is_at(parser, "= in : )"))
    with(parser, tuple, level ? parse_operators(parser, level) : parse_expression(parser));
  return tuple;
}

static Node *parse_comprehension(Parser *parser, Node *element) {
  Node *whole = make(parser, NODE_COMPREHENSION, NULL, NULL), *innermost = whole;
  for (const char *keyword; (keyword = accept(parser, "for if"));) {
    Node *clause = make(parser, *keyword == 'f' ? NODE_FOR : NODE_IF, NULL,
                        *keyword == 'f' ? parse_tuple(parser, LEVEL_ARITHMETIC) : NULL);
    accept(parser, "in");
    with(parser, innermost, with(parser, clause, parse_operators(parser, 0)));
    innermost = clause;
  }
  with(parser, innermost, make(parser, NODE_YIELD, NULL, element));
  return whole;
}

/* Arguments, parameters or elements, up to and past the closing sign. True if there was a comma. */
static bool parse_items(Parser *parser, Node *node, const char *closer) {
  bool has_comma = false;
  while (!accept(parser, closer) && !is_at_line_end(parser)) {
    const PyToken *start = parser->at;
    const char *star = accept(parser, "* **");
    Node *item = star && is_at(parser, ",") ? NULL : parse_expression(parser);
    if (item && *closer != ':' && accept(parser, ":")) {
      Node *value = parse_expression(parser);
      if (*closer == '}' && !is_at(parser, "for")) {
        node->kind = NODE_DICT;
        with(parser, node, item);
        item = value;
      }
    }
    if (item && accept(parser, "="))
      item = make(parser, NODE_KEYWORD, item->text ? item->text : "", parse_expression(parser));
    item = item && is_at(parser, "for") ? parse_comprehension(parser, item) : item;
    with(parser, node, star && item ? make(parser, NODE_STAR, star, item) : item);
    has_comma |= accept(parser, ",") != NULL;
    parser->at += parser->at == start;
  }
  return has_comma;
}

static Node *parse_atom(Parser *parser) {
  const char *opener = accept(parser, "( [ {");
  if (opener) {
    Node *list = make(parser, *opener == '{' && is_at(parser, "}") ? NODE_DICT : NODE_LIST, NULL, NULL);
    bool has_comma = parse_items(parser, list, *opener == '(' ? ")" : *opener == '[' ? "]" : "}");
    bool is_alone = list->parts.count == 1 && !has_comma &&
                    (*opener == '(' || list->parts.items[0]->kind == NODE_COMPREHENSION);
    return is_alone ? list->parts.items[0] : list;
  }
  PyTokenKind kind = parser->at->kind;
  if (kind == PY_WORD || kind == PY_NUMBER)
    return make(parser, kind == PY_WORD ? NODE_NAME : NODE_NUMBER, take(parser), NULL);
  Node *text =
      make(parser, kind == PY_STRING || kind == PY_FORMAT ? NODE_CONCATENATION : NODE_UNTOLD, NULL, NULL);
  for (; parser->at->kind == PY_STRING || parser->at->kind == PY_FORMAT; parser->at++)
    if (parser->at->kind == PY_FORMAT)
      add_format(parser, text, parser->at->text);
    else
      with(parser, text, make(parser, NODE_STRING, parser->at->text, NULL));
  return text;
}

static Node *parse_postfix(Parser *parser) {
  Node *node = parse_atom(parser);
  for (const char *sign; (sign = accept(parser, ". ( ["));) {
    node = make(parser,
                *sign == '.'   ? NODE_ATTRIBUTE
                : *sign == '(' ? NODE_CALL
                               : NODE_INDEX,
                *sign == '.' ? take(parser) : NULL, node);
    if (*sign == '(') {
      parse_items(parser, node, ")");
    } else if (*sign == '[') {
      do
        with(parser, node,
             is_at(parser, ": ]") ? make(parser, NODE_NAME, "None", NULL) : parse_tuple(parser, 0));
      while (accept(parser, ":"));
      accept(parser, "]");
    }
  }
  return node;
}

static Node *parse_operators(Parser *parser, size_t level) {
  if (!reader_descend(parser->reader))
    return make(parser, NODE_UNTOLD, take(parser), NULL);
  bool is_last = level == COUNT_OF(operators);
  const char *sign = accept(parser, is_last ? "- + ~" : level == LEVEL_NOT ? "not" : "");
  Node *node = sign      ? make(parser, NODE_OPERATOR, sign, parse_operators(parser, level))
               : is_last ? parse_postfix(parser)
                         : parse_operators(parser, level + 1);
  while (!is_last && level != LEVEL_NOT && (sign = accept(parser, operators[level]))) {
    if (level == LEVEL_COMPARISON && is_word_in(sign, "is not"))
      sign = *sign == 'n' && accept(parser, "in") ? "not in" : accept(parser, "not") ? "!=" : "==";
    node = make(parser, NODE_OPERATOR, sign, node);
    with(parser, node, parse_operators(parser, level + 1));
  }
  reader_ascend(parser->reader);
  return node;
}

static Node *parse_expression(Parser *parser) {
  if (!reader_descend(parser->reader))
    return make(parser, NODE_UNTOLD, take(parser), NULL);
  Node *node;
  if (accept(parser, "lambda")) {
    node = make(parser, NODE_FUNCTION, NULL, make(parser, NODE_RETURN, NULL, NULL));
    parse_items(parser, node, ":");
    with(parser, node->parts.items[0], parse_expression(parser));
  } else if (node = parse_operators(parser, 0), accept(parser, "if")) {
    node = with(parser, make(parser, NODE_IF, NULL, parse_operators(parser, 0)), node);
    accept(parser, "else");
    with(parser, node, parse_expression(parser));
  } else if (accept(parser, ":=")) {
    node = with(parser, make(parser, NODE_ASSIGN, NULL, node), parse_expression(parser));
  }
  reader_ascend(parser->reader);
  return node;
}

static const char *parse_dotted_name(Parser *parser) {
  const char *name = is_at(parser, ".") ? "" : take(parser);
  while (accept(parser, "."))
    name = arena_printf(parser->reader->arena, "%s.%s", name, is_at(parser, ". import") ? "" : take(parser));
  return name;
}

static Node *parse_import(Parser *parser, bool has_from) {
  Arena *arena = parser->reader->arena;
  Node *block = make(parser, NODE_BLOCK, NULL, NULL);
  const char *module = has_from ? parse_dotted_name(parser) : NULL;
  accept(parser, "import");
  accept(parser, "(");
  do {
    const char *name = parse_dotted_name(parser), *alias = accept(parser, "as") ? take(parser) : NULL;
    name = alias ? name : arena_strndup(arena, name, strcspn(name, "."));
    Node *assignment = make(parser, NODE_ASSIGN, NULL, make(parser, NODE_NAME, alias ? alias : name, NULL));
    with(parser, assignment,
         make(parser, NODE_IMPORT, module ? arena_printf(arena, "%s.%s", module, name) : name, NULL));
    with(parser, block, assignment);
  } while (accept(parser, ","));
  return block;
}

static Node *parse_simple(Parser *parser) {
  const char *keyword =
      accept(parser, "import from return break continue raise assert del global nonlocal pass @");
  if (keyword && is_word_in(keyword, "import from"))
    return parse_import(parser, *keyword == 'f');
  if (string_equal(keyword, "return"))
    return make(parser, NODE_RETURN, NULL,
                is_at_line_end(parser) ? make(parser, NODE_NAME, "None", NULL) : parse_tuple(parser, 0));
  if (keyword)
    return make(parser, is_word_in(keyword, "break continue") ? NODE_JUMP : NODE_UNTOLD, keyword, NULL);
  Node *node = parse_tuple(parser, 0), **last = &node;
  if (accept(parser, ":"))
    parse_expression(parser);
  for (const char *sign; (sign = accept(parser, "= += -= *= /= |=")); last = &LAST((*last)->parts)) {
    *last = make(parser, NODE_ASSIGN, sign[1] ? arena_strndup(parser->reader->arena, sign, 1) : NULL, *last);
    with(parser, *last, parse_tuple(parser, 0));
  }
  return node;
}

static Node *parse_line(Parser *parser) {
  Node *block = make(parser, NODE_BLOCK, NULL, NULL);
  do
    with(parser, block, parse_simple(parser));
  while (accept(parser, ";"));
  while (!is_at_line_end(parser))
    parser->at++;
  parser->at += parser->at->kind == PY_NEWLINE;
  return block;
}

/* Passes over what is left of a header, and its colon. */
static Node *parse_body(Parser *parser) {
  uint32_t indent = parser->at->indent;
  while (!is_at_line_end(parser) && !accept(parser, ":"))
    parser->at++;
  if (parser->at->kind != PY_NEWLINE)
    return parse_line(parser);
  parser->at++;
  return parse_block(parser, indent + 1);
}

static const char *accept_clause(Parser *parser, uint32_t indent, const char *keywords) {
  return parser->at->indent == indent ? accept(parser, keywords) : NULL;
}

static Node *parse_if(Parser *parser, uint32_t indent) {
  Node *whole = make(parser, NODE_BLOCK, NULL, NULL), *last = whole;
  do {
    Node *branch = make(parser, NODE_IF, NULL, parse_expression(parser));
    with(parser, last, with(parser, branch, parse_body(parser)));
    last = branch;
  } while (accept_clause(parser, indent, "elif"));
  with(parser, last, accept_clause(parser, indent, "else") ? parse_body(parser) : NULL);
  return whole;
}

/* Nothing is raised, so no handler runs. Classes and while loops are passed over. */
static Node *parse_statement(Parser *parser) {
  uint32_t indent = parser->at->indent;
  const char *keyword = accept(parser, "if for def try with else finally except class while");
  if (!keyword)
    return parse_line(parser);
  if (string_equal(keyword, "if"))
    return parse_if(parser, indent);
  if (string_equal(keyword, "for")) {
    Node *loop = make(parser, NODE_FOR, NULL, parse_tuple(parser, LEVEL_ARITHMETIC));
    accept(parser, "in");
    with(parser, loop, parse_tuple(parser, 0));
    return with(parser, loop, parse_body(parser));
  }
  if (!string_equal(keyword, "def")) {
    Node *body = parse_body(parser);
    return is_word_in(keyword, "except class while") ? NULL : body;
  }
  Node *name = make(parser, NODE_NAME, take(parser), NULL),
       *function = make(parser, NODE_FUNCTION, NULL, name);
  accept(parser, "(");
  parse_items(parser, function, ")");
  function->parts.items[0] = parse_body(parser);
  return with(parser, make(parser, NODE_ASSIGN, NULL, name), function);
}

static Node *parse_block(Parser *parser, uint32_t least_indent) {
  Node *block = make(parser, NODE_BLOCK, NULL, NULL);
  if (!reader_descend(parser->reader))
    return block;
  while (parser->at->kind != PY_END && parser->at->indent >= least_indent && reader_spend(parser->reader, 0))
    with(parser, block, parse_statement(parser));
  reader_ascend(parser->reader);
  return block;
}

const Node *python_parse(BuildReader *reader, const char *text) {
  text = reader_spend(reader, strlen(text) * 32) ? text : "";
  return parse_block(&(Parser){reader, python_tokens(reader->arena, text, 1).items}, 0);
}
