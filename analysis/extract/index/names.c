#include "analysis/extract/index/names.h"
#include "analysis/extract/index/entities.h"
#include "analysis/extract/index/printing.h"
#include "analysis/extract/index/relations.h"
#include "analysis/extract/parse/verify.h"
#include "base/strings.h"

/* One file's index as it grows, over both passes. */
typedef struct {
  FileIndex index;
  Map numbers; /* id -> its place among the entities */
  Map known;   /* each occurrence -> its place */
} Growing;

/* The number that `map` holds for `key`; it is `next` if the key is new. */
static uint32_t number_for(Arena *arena, Map *map, uint64_t key, uint32_t next) {
  uint32_t *number = map_get(map, key);
  if (!number) {
    map_put(arena, map, key, number = NEW(arena, uint32_t));
    *number = next;
  }
  return *number;
}

static Growing *growing_for(Indexes *indexes, Path path) {
  Arena *arena = &indexes->arena;
  Growing *file = map_get(&indexes->files, POINTER_KEY(path));
  if (file)
    return file;
  map_put(arena, &indexes->files, POINTER_KEY(path), file = NEW(arena, Growing));
  const SourceFile *kept = indexes->kept ? facts_file(indexes->kept, path) : NULL;
  if (kept && kept->index.length)
    file->index = file_index_decode(arena, kept->index, indexes->root);
  for (uint32_t i = 0; i < file->index.entities.count; i++)
    number_for(arena, &file->numbers, file->index.entities.items[i].id, i);
  for (uint32_t i = 0; i < file->index.occurrences.count; i++) {
    Occurrence occurrence = file->index.occurrences.items[i];
    number_for(arena, &file->known,
               hash_combine(file->index.entities.items[occurrence.entity].id, occurrence.begin), i);
  }
  return file;
}

/* The result is borrowed until the next one is added. */
static Occurrence *add_occurrence(Names *names, const Entity *entity, Span name, Roles roles, Span extent) {
  Arena *arena = &names->indexes->arena;
  Growing *file = growing_for(names->indexes, name.path);
  FileIndex *index = &file->index;
  uint32_t number = number_for(arena, &file->numbers, entity->id, index->entities.count);
  if (number == index->entities.count)
    PUSH(arena, index->entities, *entity);
  uint32_t place =
      number_for(arena, &file->known, hash_combine(entity->id, name.begin), index->occurrences.count);
  if (place == index->occurrences.count)
    PUSH(arena, index->occurrences, (Occurrence){.entity = number, .begin = name.begin, .end = name.end});
  Occurrence *occurrence = &index->occurrences.items[place];
  if (roles & ROLE_DECLARATION && !(occurrence->roles & ROLE_DECLARATION)) {
    extent = span_contains(extent, name) ? extent : name;
    occurrence->extent_begin = extent.begin;
    occurrence->extent_end = extent.end;
  }
  occurrence->roles |= roles;
  return occurrence;
}

static bool is_scalar(CXCursor declaration) {
  enum CXTypeKind kind = cursor_type(declaration).kind;
  return kind >= CXType_FirstBuiltin && kind <= CXType_LongDouble;
}

static const Entity *entity_for(Names *names, CXCursor declaration) {
  Pass *pass = names->pass;
  static const Entity none;
  uint64_t key = POINTER_KEY(declaration.data[0]);
  const Entity *known = map_get(&names->entities, key);
  EntityKind kind;
  if (known || !entity_kind_of(declaration, &kind))
    return known == &none ? NULL : known;
  Entity *entity = NEW(&names->indexes->arena, Entity);
  *entity = describe_entity(&names->indexes->arena, &pass->locator, pass->job, cursor_pattern(declaration));
  bool is_named = *entity->name && *entity->name != '(' && *entity->name != '[';
  map_put(&pass->scratch, &names->entities, key, is_named ? entity : &none);
  if (is_named && kind != ENTITY_MACRO)
    relate_entity(&names->indexes->arena, pass, declaration, entity);
  if (entity->is_library && kind != ENTITY_MACRO && kind != ENTITY_NAMESPACE &&
      !starts_with(entity->name, "__builtin_"))
    verify_declaration(pass, cursor_pattern(declaration));
  else if (!entity->is_library &&
           !(entity_is_local(entity) && is_scalar(declaration) && entity->space == SPACE_HOST))
    map_add(&pass->scratch, &names->weighty_names, hash_string(entity->name));
  return is_named ? entity : NULL;
}

static bool stands_at(Pass *pass, Span *span, const char *name) {
  Bytes text = pass_text(pass, span->path);
  span->end = span->begin + (uint32_t)strlen(name);
  return span->end <= text.length && memcmp(text.bytes + span->begin, name, span->end - span->begin) == 0 &&
         !is_identifier_byte(text.bytes[span->end]);
}

/* A name counts where it is spelled, which may be in a macro's body. */
static Occurrence *add_name(Names *names, const Entity *entity, CXCursor cursor, Roles roles) {
  Pass *pass = names->pass;
  CXFile file;
  Span name = {0};
  clang_getSpellingLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, &name.begin);
  name.path = locate_file(&pass->locator, file);
  bool is_operator = starts_with(entity->name, "operator") && !is_identifier_byte(entity->name[8]);
  if (!stands_at(pass, &name, entity->name)) {
    name = locate_name(&pass->locator, cursor, "(");
    if (entity->is_library || !(name.in_macro || is_operator) ||
        !map_get(&pass->own_files, POINTER_KEY(name.path)))
      return NULL;
    roles |= ROLE_GENERATED;
  }
  name.in_macro = false;
  Span extent = roles & ROLE_DECLARATION ? locate_extent(&pass->locator, cursor) : name;

  if (roles & ROLE_DEFINITION && entity_is_function(entity))
    PUSH(&pass->scratch, names->definitions,
         (Span){.path = name.path, .begin = name.begin, .end = extent.end});
  return add_occurrence(names, entity, name, roles, extent);
}

static void add_declared(Names *names, CXCursor declaration) {
  Pass *pass = names->pass;
  const Entity *entity = entity_for(names, declaration);
  if (!entity)
    return;
  bool is_definition = entity->kind == ENTITY_MACRO || clang_isCursorDefinition(declaration);
  add_name(names, entity, declaration, ROLE_DECLARATION | (is_definition ? ROLE_DEFINITION : 0));
  if (entity->kind == ENTITY_MACRO)
    map_put(&pass->scratch, &names->macros, hash_string(entity->name), entity);
  /* A constructor is spelled with its class's name, and must be renamed with it. */
  const Entity *holder = entity->kind == ENTITY_CONSTRUCTOR
                             ? entity_for(names, clang_getCursorSemanticParent(declaration))
                             : NULL;
  Span name = locate_point(&pass->locator, clang_getCursorLocation(declaration));
  name.begin += *entity->name == '~';
  if (holder && stands_at(pass, &name, holder->name))
    add_occurrence(names, holder, name, 0, name);
}

static const char *instance_for(Names *names, CXCursor declaration) {
  uint64_t key = POINTER_KEY(declaration.data[0]);
  const char *instance = map_get(&names->instances, key);
  if (!instance)
    map_put(&names->pass->scratch, &names->instances, key,
            instance = printed_instance(&names->indexes->arena, declaration));
  return *instance ? instance : NULL;
}

static void add_reference(Names *names, CXCursor reference, CXCursor declaration, Roles roles) {
  const Entity *entity = entity_for(names, declaration);
  if (!entity)
    return;
  if (entity->kind == ENTITY_MACRO)
    map_add(&names->pass->scratch, &names->expanded, hash_string(entity->name));
  if (!entity_is_function(entity))
    roles &= ROLE_WRITE;
  else if (entity->kind == ENTITY_KERNEL)
    roles = roles & (ROLE_CALL | ROLE_LAUNCH) ? ROLE_CALL | ROLE_LAUNCH : 0;
  else
    roles &= ROLE_CALL;
  Occurrence *occurrence = add_name(names, entity, reference, roles);
  /* In a template's own text, one instance would speak for all. */
  if (occurrence && !names->is_in_instance && entity->kind != ENTITY_MACRO && !entity_is_local(entity) &&
      !occurrence->instance)
    occurrence->instance = instance_for(names, declaration);
}

static void add_measure(Names *names, CXCursor expression) {
  static const Entity operators[] = {
      {.id = 1, .kind = ENTITY_KEYWORD, .name = "sizeof", .scope = "", .detail = "", .is_library = true},
      {.id = 2, .kind = ENTITY_KEYWORD, .name = "alignof", .scope = "", .detail = "", .is_library = true}};
  Span place = locate_point(&names->pass->locator, clang_getCursorLocation(expression));
  int64_t bytes;
  for (size_t i = 0; i < COUNT_OF(operators) && !names->is_in_instance && !place.in_macro; i++)
    if (stands_at(names->pass, &place, operators[i].name) && cursor_integer(expression, &bytes))
      add_occurrence(names, &operators[i], place, 0, place)->instance =
          arena_printf(&names->indexes->arena, "%lld", (long long)bytes);
}

static void add_references(Names *names, CXCursor reference, Roles roles) {
  CXCursor named = clang_getCursorReferenced(reference);
  if (named.kind != CXCursor_OverloadedDeclRef) {
    add_reference(names, reference, named, roles);
  } else if (reference.kind == CXCursor_OverloadedDeclRef) {
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(named); i++)
      if (cursor_is_own(clang_getOverloadedDecl(named, i)))
        add_reference(names, reference, clang_getOverloadedDecl(named, i), roles);
    PUSH(&names->pass->scratch, names->overload_sets, reference);
  }
}

/* A template's call of a library's function, where no instance told which overload is meant. */
static void add_undecided_calls(Names *names) {
  Pass *pass = names->pass;
  Map named = {0};
  if (names->overload_sets.count)
    MAP_EACH (file, &names->indexes->files) {
      const FileIndex *index = &((const Growing *)file->value)->index;
      EACH_REF (occurrence, index->occurrences)
        map_add(&pass->scratch, &named, hash_combine(file->key, occurrence->begin));
    }
  EACH (set, names->overload_sets) {
    Span place = locate_point(&pass->locator, clang_getCursorLocation(set));
    CXCursor first = clang_getOverloadedDecl(clang_getCursorReferenced(set), 0);
    /* An operator is not named in the text, and its first overload may lie in any precompiled header. */
    bool is_written = stands_at(pass, &(Span){.path = place.path, .begin = place.begin},
                                cursor_name(&pass->scratch, first));
    if (is_written && !place.in_macro && !map_get(&named, hash_combine(POINTER_KEY(place.path), place.begin)))
      add_reference(names, set, first, 0);
  }
}

static void add_inclusion(Names *names, CXCursor directive) {
  Pass *pass = names->pass;
  Path included = locate_file(&pass->locator, clang_getIncludedFile(directive));
  Span line = locate_extent(&pass->locator, directive);
  if (!included || !map_get(&pass->own_files, POINTER_KEY(line.path)))
    return;
  line.begin += (uint32_t)strcspn(pass_text(pass, line.path).bytes + line.begin, "<\"\n");
  Entity entity = {.id = hash_string(path_display(pass->job->root, included)),
                   .kind = ENTITY_FILE,
                   .name = path_name(included),
                   .scope = "",
                   .detail = "",
                   .declaration = {.path = included},
                   .is_library = true};
  if (line.begin < line.end)
    add_occurrence(names, &entity, line, 0, line);
}

/* The roles that a cursor gives to its children. */
typedef struct {
  Names *names;
  Roles first, second;
} Casting;

static void walk(Names *names, CXCursor cursor, Roles roles);

static enum CXChildVisitResult visit_child(CXCursor child, CXCursor parent, CXClientData data) {
  Casting *casting = data;
  bool takes_role = clang_isExpression(child.kind) || child.kind == CXCursor_OverloadedDeclRef;
  walk(casting->names, child, takes_role ? casting->first : 0);
  if (takes_role)
    *casting = (Casting){casting->names, casting->second, 0};
  return CXChildVisit_Continue;
}

/* The workspace's own function that takes a kernel first has little else to do with it. */
static bool may_launch(CXCursor call) {
  return cursor_name_starts_with(call, "cudaLaunch") || cursor_is_own(clang_getCursorReferenced(call));
}

static Casting cast_children(Names *names, CXCursor cursor, Roles roles) {
  switch (cursor.kind) {
  case CXCursor_CompoundAssignOperator:
    return (Casting){names, ROLE_WRITE, 0};
  case CXCursor_BinaryOperator:
    return (Casting){
        names, clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_Assign ? ROLE_WRITE : 0, 0};
  case CXCursor_UnaryOperator:
    return (Casting){names,
                     clang_getCursorUnaryOperatorKind(cursor) <= CXUnaryOperator_PreDec ? ROLE_WRITE
                                                                                        : roles & ROLE_LAUNCH,
                     0};
  case CXCursor_CallExpr:
    if (cursor_is_named(cursor, "operator="))
      return (Casting){names, ROLE_WRITE, 0};
    return (Casting){names, ROLE_CALL,
                     cursor_name_starts_with(cursor, "cudaMemcpyToSymbol") ? ROLE_WRITE
                     : may_launch(cursor)                                  ? ROLE_LAUNCH
                                                                           : 0};
  case CXCursor_MemberRefExpr:
  case CXCursor_ArraySubscriptExpr:
    return (Casting){names, roles & ROLE_WRITE, 0};
  default:
    return (Casting){names, roles, 0};
  }
}

static void walk(Names *names, CXCursor cursor, Roles roles) {
  enum CXCursorKind kind = cursor.kind;
  if (kind == CXCursor_IntegerLiteral || kind == CXCursor_FloatingLiteral)
    return;
  if (kind == CXCursor_InitListExpr ||
      (kind == CXCursor_UnexposedDecl && cursor_name_starts_with(cursor, "[")))
    PUSH(&names->pass->scratch, names->ordered_fills, cursor);
  if (kind == CXCursor_InclusionDirective)
    add_inclusion(names, cursor);
  else if (kind == CXCursor_UnaryExpr)
    add_measure(names, cursor);
  else if (clang_isDeclaration(kind) || kind == CXCursor_MacroDefinition)
    add_declared(names, cursor);
  else if (kind == CXCursor_DeclRefExpr || kind == CXCursor_MemberRefExpr ||
           kind == CXCursor_MacroExpansion || (clang_isReference(kind) && kind != CXCursor_CXXBaseSpecifier))
    add_references(names, cursor, roles);
  Casting casting = cast_children(names, cursor, roles);
  if (!clang_isPreprocessing(kind))
    clang_visitChildren(cursor, visit_child, &casting);
}

static bool is_implicit_instance(CXCursor function) {
  CXCursor pattern = cursor_pattern(function), definition = clang_getCursorDefinition(pattern);
  CXSourceLocation place = clang_getCursorLocation(function);
  return pattern.data[0] != function.data[0] &&
         (clang_equalLocations(place, clang_getCursorLocation(pattern)) ||
          clang_equalLocations(place, clang_getCursorLocation(definition)));
}

void extract_names(Names *names) {
  Pass *pass = names->pass;
  /* Instances add only the names that depend on a template's arguments, and a unit can have thousands. */
  enum { INSTANCES_READ = 300 };
  int repeats = 0;
  Map places = {0};
  EACH (cursor, pass->top_level) {
    names->is_in_instance = cursor_is_function(cursor) && is_implicit_instance(cursor);
    if (!cursor_is_function(cursor) ||
        map_add(&pass->scratch, &places, clang_getCursorLocation(cursor).int_data) ||
        repeats++ < INSTANCES_READ)
      walk(names, cursor, 0);
  }
  add_undecided_calls(names);
  verify_macro_bodies(pass, &names->expanded);
  /* clang records no use of a macro in another's body, or in a test made while it is undefined. */
  EACH (path, pass->files) {
    Directives directives = pass_directives(pass, path);
    EACH (directive, directives)
      EACH (word, directive.words) {
        const Entity *macro = map_get(&names->macros, token_hash(word));
        bool is_defined_here =
            token_is(directive.keyword, "define") && token_hash(word) == token_hash(directive.words.items[0]);
        Span name = {.path = path, .begin = word.begin, .end = word.end};
        bool is_known = macro && is_kept_file(pass, path) && is_kept_file(pass, macro->declaration.path);
        if (macro && !is_known && !is_defined_here && !token_is(directive.keyword, "include"))
          add_occurrence(names, macro, name, 0, name);
      }
  }
}

/* The nearest local before `token` in its function that has that name. */
static const Entity *local_named(Names *names, Path path, Token token) {
  const FileIndex *index = &growing_for(names->indexes, path)->index;
  const Entity *nearest = NULL;
  uint32_t function_begin = token.begin;
  EACH (definition, names->definitions)
    if (span_touches(definition, path, token.begin) && definition.begin < function_begin)
      function_begin = definition.begin;
  EACH_REF (entity, index->entities) {
    uint32_t at = entity->declaration.begin;
    if (entity_is_local(entity) && function_begin < at && at < token.begin && token_is(token, entity->name) &&
        (!nearest || at > nearest->declaration.begin))
      nearest = entity;
  }
  return nearest;
}

void extract_inert_names(Names *names, Spans regions) {
  Pass *pass = names->pass;
  EACH (region, regions) {
    if (is_kept_file(pass, region.path))
      continue;
    Tokens tokens = lex_code(&pass->scratch, pass_text(pass, region.path).bytes, region.begin, region.end);
    EACH_REF (token, tokens) {
      bool is_member = token > tokens.items && (token_is(token[-1], ".") || token_is(token[-1], "::"));
      const Entity *local =
          token->kind == TOKEN_IDENTIFIER && !is_member && is_skipped(pass, region.path, token->begin)
              ? local_named(names, region.path, *token)
              : NULL;
      Span name = {.path = region.path, .begin = token->begin, .end = token->end};
      if (local)
        add_occurrence(names, local, name, 0, name);
    }
  }
}

static int by_place(const void *left, const void *right) {
  const Occurrence *a = left, *b = right;
  int order = ORDER(a->begin, b->begin);
  order = order ? order : ORDER(b->roles & ROLE_DECLARATION, a->roles & ROLE_DECLARATION);
  return order ? order : ORDER(a->entity, b->entity);
}

void finish_indexes(Indexes *indexes, Path root, Facts *facts) {
  EACH_REF (file, facts->files) {
    if (file->index.length && !map_get(&indexes->files, POINTER_KEY(file->path)))
      continue;
    FileIndex *index = &growing_for(indexes, file->path)->index;
    Buffer encoded = {0};
    SORT(index->occurrences, by_place);
    Codec codec = codec_encoder(&encoded, root);
    codec_file_index(&codec, index);
    codec_finish(&codec);
    file->index.length = encoded.length;
    file->index.bytes = buffer_finish(&encoded, &facts->arena);
  }
}
