#include "analysis/extract/parse/header_map.h"
#include "analysis/extract/parse/disk.h"
#include "analysis/source/directives.h"
#include "base/strings.h"

typedef struct {
  Precompiled *precompiled;
  Locator locator;
  Arena scratch;
  Map file_numbers, macro_numbers; /* each value is a place in the list */
  Map names, folders;              /* sets */
} Mapper;

static HeaderMacro *macro_for(Mapper *mapper, Hash name) {
  Precompiled *precompiled = mapper->precompiled;
  uint32_t *number = map_get(&mapper->macro_numbers, name);
  if (!number) {
    map_put(&mapper->scratch, &mapper->macro_numbers, name, number = NEW(&mapper->scratch, uint32_t));
    *number = precompiled->macros.count;
    PUSH(&precompiled->arena, precompiled->macros, (HeaderMacro){.name = name});
  }
  return &precompiled->macros.items[*number];
}

static void add_once(Mapper *mapper, Numbers *numbers, uint32_t number) {
  if (!numbers->count || LAST(*numbers) != number)
    PUSH(&mapper->precompiled->arena, *numbers, number);
}

static int compare_words(const void *a, const void *b) {
  return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* A name in a macro's body, or one that is a whole argument, may meet its parentheses later. */
static bool may_be_called(Token before, Token name, Token after) {
  return name.in_directive || token_is(after, "(") ||
         ((token_is(before, "(") || token_is(before, ",")) && (token_is(after, ")") || token_is(after, ",")));
}

static Numbers words_in(Arena *arena, Arena *scratch, const char *text, uint32_t length) {
  Numbers found = {0};
  Map seen = {0};
  Lexer lexer = lexer_start(text, 0, length);
  bool is_definition = false;
  Token before = {.text = ""}, token = lexer_next_code(&lexer);
  while (token.kind != TOKEN_END) {
    Token after = lexer_next_code(&lexer);
    if (token.in_directive && token.starts_line)
      is_definition = false;
    else if (token.in_directive && !is_definition)
      is_definition = token_is(token, "define");
    else if (token.kind == TOKEN_IDENTIFIER)
      for (uint32_t as_call = 0; as_call <= may_be_called(before, token, after); as_call++)
        if (map_add(scratch, &seen, token_hash(token) + as_call))
          PUSH(scratch, found, (uint32_t)token_hash(token) + as_call);
    before = token;
    token = after;
  }
  SORT(found, compare_words);
  Numbers words = {NEW_ARRAY(arena, uint32_t, found.count + 1), 0, found.count + 1};
  EACH (word, found)
    PUSH(arena, words, word);
  return words;
}

bool header_spells(const HeaderFile *file, Hash name, bool as_call) {
  uint32_t word = (uint32_t)name + as_call;
  return file->words.count &&
         bsearch(&word, file->words.items, file->words.count, sizeof word, compare_words);
}

/* From the disk, since libclang searches every macro expansion for a file's text. */
static void read_text(Mapper *mapper, Path path, uint32_t number) {
  Arena scratch = {0};
  Buffer text = {0};
  file_read(path, &text, NULL);
  Directives directives = directives_in(&scratch, text.bytes ? text.bytes : "", (uint32_t)text.length);
  EACH_REF (directive, directives) {
    if (token_is(directive->keyword, "define") && directive->words.count)
      add_once(mapper, &macro_for(mapper, token_hash(directive->words.items[0]))->definers, number);
    else if (directive_tests(directive))
      EACH (word, directive->words)
        add_once(mapper, &macro_for(mapper, token_hash(word))->testers, number);
  }
  mapper->precompiled->files.items[number].words =
      words_in(&mapper->precompiled->arena, &scratch, text.bytes ? text.bytes : "", (uint32_t)text.length);
  buffer_release(&text);
  arena_release(&scratch);
}

static uint32_t number_of(Mapper *mapper, CXFile file) {
  Precompiled *precompiled = mapper->precompiled;
  Path path = locate_file(&mapper->locator, file);
  uint32_t *number = map_get(&mapper->file_numbers, POINTER_KEY(path));
  if (!number) {
    map_put(&mapper->scratch, &mapper->file_numbers, POINTER_KEY(path),
            number = NEW(&mapper->scratch, uint32_t));
    *number = precompiled->files.count;
    PUSH(&precompiled->arena, precompiled->files, (HeaderFile){.path = path, .stamp = file_info(path).stamp});
    read_text(mapper, path, *number);
  }
  return *number;
}

static void add_sought(Mapper *mapper, const char *name, uint32_t includer, uint32_t included) {
  Precompiled *precompiled = mapper->precompiled;
  const char *beside = path_folder(&mapper->scratch, precompiled->files.items[includer].path);
  Path found = precompiled->files.items[included].path;
  /* The toolkit quotes its neighbours' names; the system's headers never do. */
  if ((is_installed_folder(beside) || !string_equal(path_join(&mapper->scratch, beside, name), found)) &&
      map_add(&mapper->scratch, &mapper->names, hash_string(name)))
    PUSH(&precompiled->arena, precompiled->sought,
         (SoughtHeader){arena_strdup(&precompiled->arena, name), included});
}

static void add_folders(Mapper *mapper, const Job *job, Paths folders) {
  EACH (folder, folders)
    if (!path_inside(job->resources, folder) && !path_inside(job->cache_folder, folder) &&
        map_add(&mapper->scratch, &mapper->folders, POINTER_KEY(folder)))
      PUSH(&mapper->precompiled->arena, mapper->precompiled->folders,
           (Dependency){folder, known_library_state(folder), DEPENDS_ON_LIBRARY});
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
  Mapper *mapper = data;
  CXFile from = NULL;
  if (cursor.kind == CXCursor_MacroDefinition || cursor.kind == CXCursor_InclusionDirective)
    clang_getFileLocation(clang_getCursorLocation(cursor), &from, NULL, NULL, NULL);
  if (from && cursor.kind == CXCursor_MacroDefinition) {
    macro_for(mapper, hash_string(cursor_name(&mapper->scratch, cursor)))->is_defined |=
        !clang_Location_isFromMainFile(clang_getCursorLocation(cursor));
  } else if (from && clang_getIncludedFile(cursor)) {
    uint32_t includer = number_of(mapper, from), included = number_of(mapper, clang_getIncludedFile(cursor));
    add_once(mapper, &mapper->precompiled->files.items[includer].includes, included);
    add_sought(mapper, cursor_name(&mapper->scratch, cursor), includer, included);
  }
  return CXChildVisit_Continue;
}

static bool is_bundled(const Job *job, Path path) {
  const char *rest = path_inside(job->root, path);
  return rest && !strstr(rest, "-packages/") && !path_inside(job->cache_folder, path) &&
         !path_inside(job->resources, path) &&
         !(job->toolkit.include && path_inside(job->toolkit.include, path));
}

static void add_errors(Mapper *mapper, CXTranslationUnit unit) {
  Precompiled *precompiled = mapper->precompiled;
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit);
  Map files = {0};
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
    CXFile file;
    clang_getExpansionLocation(clang_getDiagnosticLocation(diagnostic), &file, NULL, NULL, NULL);
    if (file && clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
        map_add(&mapper->scratch, &files, POINTER_KEY(file))) {
      HeaderError error = {take_string(&precompiled->arena, clang_getDiagnosticSpelling(diagnostic)),
                           number_of(mapper, file)};
      PUSH(&precompiled->arena, precompiled->errors, error);
    }
  }
}

void map_headers(Precompiled *precompiled, const Job *job, CXTranslationUnit unit) {
  Mapper mapper = {.precompiled = precompiled};
  clang_visitChildren(clang_getTranslationUnitCursor(unit), visit, &mapper);
  add_errors(&mapper, unit);
  add_folders(&mapper, job, default_include_folders(&mapper.scratch, &job->toolkit));
  EACH_REF (file, precompiled->files) {
    file->is_bundled = is_bundled(job, file->path);
    if (!file->is_bundled)
      add_folders(&mapper, job, library_folders_of(&mapper.scratch, file->path));
  }
  arena_release(&mapper.scratch);
  arena_release(&mapper.locator.arena);
}

static void codec_file_numbers(Codec *codec, const Precompiled *precompiled, Numbers *numbers) {
  CODEC_LENGTH(codec, *numbers);
  EACH_REF (number, *numbers) {
    CODEC_U32(codec, *number);
    codec->failed |= *number >= precompiled->files.count;
  }
}

void codec_header_map(Codec *codec, Precompiled *precompiled) {
  codec_hash(codec, &precompiled->hash);
  CODEC_LENGTH(codec, precompiled->files);
  EACH_REF (file, precompiled->files) {
    codec_path(codec, &file->path);
    codec->failed |= !file->path;
    codec_hash(codec, &file->stamp);
    CODEC_BOOL(codec, file->is_bundled);
    codec_file_numbers(codec, precompiled, &file->includes);
    CODEC_LENGTH(codec, file->words);
    EACH_REF (word, file->words)
      CODEC_U32(codec, *word);
  }
  CODEC_LENGTH(codec, precompiled->errors);
  EACH_REF (error, precompiled->errors) {
    codec_string(codec, &error->message);
    CODEC_U32(codec, error->file);
    codec->failed |= error->file >= precompiled->files.count;
  }
  CODEC_LENGTH(codec, precompiled->sought);
  EACH_REF (sought, precompiled->sought) {
    codec_string(codec, &sought->name);
    CODEC_U32(codec, sought->file);
    codec->failed |= sought->file >= precompiled->files.count;
  }
  CODEC_LENGTH(codec, precompiled->folders);
  EACH_REF (folder, precompiled->folders)
    codec_dependency(codec, folder);
  CODEC_LENGTH(codec, precompiled->macros);
  EACH_REF (macro, precompiled->macros) {
    codec_hash(codec, &macro->name);
    codec_file_numbers(codec, precompiled, &macro->definers);
    codec_file_numbers(codec, precompiled, &macro->testers);
    CODEC_BOOL(codec, macro->is_defined);
  }
}
