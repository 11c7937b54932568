#include "analysis/extract/parse/leading.h"

#include "analysis/extract/parse/disk.h"
#include "analysis/source/directives.h"
#include "base/strings.h"

enum { DEEPEST_HEADER = 8 };

typedef struct {
  Path path;
  Bytes text;
  Directives leading; /* those before any code, after the guard's own */
  const char *guard;
  bool is_guarded, leads_to_typed_file;
  size_t weight;
} Header;

typedef struct {
  Arena *arena;
  const Job *job;
  Map headers, entered; /* by path */
  Stretches stretches;
} Planner;

Bytes job_text(Arena *arena, const Job *job, Path path) {
  const UnsavedFile *unsaved = job_unsaved(job, path);
  if (unsaved)
    return unsaved->text;
  Buffer contents = {0};
  file_read_bytes(path, &contents, NULL);
  size_t length = contents.length;
  return (Bytes){buffer_finish(&contents, arena), length};
}

/* As clang will spell it; NULL unless it is the workspace's. */
static const char *find_own(Planner *planner, Path includer, HeaderName header) {
  const Job *job = planner->job;
  Path beside = path_folder(planner->arena, includer);
  Paths searched[] = {{&beside, 1, 1}, job->unit.quote_folders, job->unit.include_folders};
  for (size_t i = header.is_quoted ? 0 : 2; i < COUNT_OF(searched); i++)
    EACH (folder, searched[i]) {
      const char *path = path_is_absolute(header.name)
                             ? header.name
                             : arena_printf(planner->arena, "%s/%s", folder, header.name);
      if (!file_exists(path))
        continue;
      Path real = file_resolve(path);
      bool is_library = is_inside_any(job->foreign_folders, real) || is_installed_folder(folder) ||
                        (job->toolkit.include && path_inside(job->toolkit.include, real));
      return i && is_library ? NULL : path;
    }
  return NULL;
}

static HeaderName included_name(Planner *planner, const Directive *directive) {
  const char *next = directive->keyword.text + strlen("include");
  return token_is(directive->keyword, "include") && strchr("<\"", next[strspn(next, " \t")])
             ? header_name_at(planner->arena, next)
             : (HeaderName){0};
}

static bool is_pragma_once(const Directive *directive) {
  return token_is(directive->keyword, "pragma") && directive->words.count == 1 &&
         token_is(directive->words.items[0], "once");
}

static bool has_code(Bytes text, uint32_t begin, uint32_t end) {
  Lexer lexer = lexer_start(text.bytes, begin, end);
  return lexer_next_code(&lexer).kind != TOKEN_END;
}

/* #ifndef and #define come first, and the #endif that belongs to them last. */
static bool has_guard(Bytes text, Directives all, uint32_t first) {
  const Directive *test = &all.items[first];
  if (first + 2 >= all.count || !token_is(test->keyword, "ifndef") || !test->words.count ||
      !token_is(test[1].keyword, "define") || !test[1].words.count ||
      token_hash(test->words.items[0]) != token_hash(test[1].words.items[0]))
    return false;
  int depth = 0;
  for (uint32_t i = first; i < all.count; i++) {
    const Directive *directive = &all.items[i];
    depth += directive_opens(directive) - directive_closes(directive);
    if (!depth || (depth == 1 && starts_with(directive->keyword.text, "el")))
      return !depth && !has_code(text, directive->end, (uint32_t)text.length);
  }
  return false;
}

static void find_leading(Planner *planner, Header *header, Directives all) {
  Bytes text = header->text;
  Lexer lexer = lexer_start(text.bytes, 0, (uint32_t)text.length);
  Token token = lexer_next_code(&lexer);
  Directives leading = {0};
  /* One inside a comment has no token of its own. */
  EACH (directive, all)
    if (token.kind != TOKEN_END && directive.begin == token.begin) {
      PUSH(planner->arena, leading, directive);
      while (token.kind != TOKEN_END && token.begin < directive.end)
        token = lexer_next_code(&lexer);
    }
  uint32_t first = 0;
  if (leading.count && is_pragma_once(leading.items))
    first++;
  if (first + 2 <= leading.count && all.items[first].begin == leading.items[first].begin &&
      has_guard(text, all, first)) {
    header->guard = token_text(planner->arena, leading.items[first].words.items[0]);
    first += 2;
  }
  header->is_guarded = first > 0;
  if (first < leading.count)
    header->leading = (Directives){leading.items + first, leading.count - first, 0};
}

static const Header *header_at(Planner *planner, Path path) {
  Header *header = map_get(&planner->headers, POINTER_KEY(path));
  if (header)
    return header;
  map_put(planner->arena, &planner->headers, POINTER_KEY(path), header = NEW(planner->arena, Header));
  header->path = path;
  header->text = job_text(planner->arena, planner->job, path);
  header->weight = header->text.length;
  header->leads_to_typed_file = path == planner->job->typed_file || path == planner->job->unit.path;
  Directives all = directives_in(planner->arena, header->text.bytes, (uint32_t)header->text.length);
  find_leading(planner, header, all);
  EACH_REF (directive, all) {
    HeaderName name = included_name(planner, directive);
    const char *own = name.name ? find_own(planner, path, name) : NULL;
    Path real = own ? file_resolve(own) : NULL;
    bool is_new = real && !map_get(&planner->headers, POINTER_KEY(real));
    const Header *inner = real ? header_at(planner, real) : NULL;
    header->weight += is_new ? inner->weight : 0;
    header->leads_to_typed_file |= inner && inner->leads_to_typed_file;
  }
  return header;
}

static void follow(Planner *planner, const Header *file, Stretch stretch);

/* False if the line cannot be parsed ahead. */
static bool add_inclusion(Planner *planner, const Header *file, HeaderName name, bool may_enter,
                          Stretch *stretch) {
  Arena *arena = planner->arena;
  const char *own = find_own(planner, file->path, name);
  if (!own) {
    stretch->text = arena_printf(arena, name.is_quoted ? "%s#include \"%s\"\n" : "%s#include <%s>\n",
                                 stretch->text, name.name);
    return !has_extension(name.name, ".inc .def .inl");
  }
  const Header *header = header_at(planner, file_resolve(own));
  if (may_enter && stretch->entered.count < DEEPEST_HEADER &&
      map_add(arena, &planner->entered, POINTER_KEY(header->path)))
    follow(planner, header, *stretch);
  stretch->text =
      arena_printf(arena, "%s#%s \"%s\"\n", stretch->text, header->is_guarded ? "include" : "import", own);
  stretch->weight += header->weight;
  stretch->unguarded.capacity = 0;
  if (!header->is_guarded &&
      (planner->job->unit.host_compiler == HOST_MSVC || !paths_add(arena, &stretch->unguarded, header->path)))
    return false;
  return !header->leads_to_typed_file && !strpbrk(own, "\"\\\n");
}

static void follow(Planner *planner, const Header *file, Stretch stretch) {
  Arena *arena = planner->arena;
  stretch.entered.capacity = stretch.guards.capacity = 0;
  PUSH(arena, stretch.entered, file->path);
  if (file->guard)
    PUSH(arena, stretch.guards, file->guard);
  int depth = 0;
  EACH_REF (directive, file->leading) {
    HeaderName name = included_name(planner, directive);
    const char *line =
        arena_strndup(arena, file->text.bytes + directive->begin, directive->end - directive->begin);
    bool is_branch = directive_opens(directive) ||
                     (depth && (directive_closes(directive) || starts_with(directive->keyword.text, "el")));
    depth += directive_opens(directive) - directive_closes(directive);
    if (is_branch && !strchr(line, '"'))
      stretch.text = arena_printf(arena, "%s%s\n", stretch.text, line);
    else if (!name.name || !add_inclusion(planner, file, name, !depth, &stretch))
      return;
    if (!depth && stretch.weight)
      PUSH(arena, planner->stretches, stretch);
  }
}

Stretches leading_stretches(Arena *arena, const Job *job) {
  Planner planner = {.arena = arena, .job = job};
  map_add(arena, &planner.entered, POINTER_KEY(job->unit.path));
  follow(&planner, header_at(&planner, job->unit.path), (Stretch){.text = ""});
  return planner.stretches;
}
