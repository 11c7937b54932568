#include "analysis/project/build/msbuild/msbuild.h"

#include "analysis/project/build/msbuild/properties.h"
#include "analysis/project/command.h"
#include "base/file.h"
#include "base/strings.h"

typedef struct {
  const XmlElement *element;
  Path file;
} Group;

typedef struct {
  Msbuild msbuild;
  Arena *arena;
  Map imported, definitions; /* the latter: a kind of item -> MsbuildTable */
  LIST(Group) groups;        /* of definitions and of items, which count only once all properties are known */
  Step link;
} VisualProject;

static void read_properties(VisualProject *project, const XmlElement *parent);

static const XmlElement *parse_file(VisualProject *project, Path file) {
  const char *text = reader_text(project->msbuild.reader, file);
  return text ? xml_parse(project->arena, text) : NULL;
}

static void import_file(VisualProject *project, Path file) {
  const XmlElement *root =
      map_add(project->arena, &project->imported, POINTER_KEY(file)) ? parse_file(project, file) : NULL;
  Path outer = project->msbuild.file;
  project->msbuild.file = file;
  if (root)
    read_properties(project, root);
  project->msbuild.file = outer;
}

static void read_properties(VisualProject *project, const XmlElement *parent) {
  Msbuild *msbuild = &project->msbuild;
  if (!reader_descend(msbuild->reader))
    return;
  EACH (element, parent->children) {
    const char *name = element->name, *imported = xml_attribute(element, "Project");
    if (is_word_in(name, "ItemDefinitionGroup ItemGroup"))
      PUSH(project->arena, project->groups, (Group){element, msbuild->file});
    else if (!msbuild_applies(msbuild, element))
      continue;
    if (string_equal(name, "PropertyGroup"))
      msbuild_assign_children(msbuild, &msbuild->properties, element);
    else if (string_equal(name, "Import") && imported)
      import_file(project, file_find(path_folder(project->arena, msbuild->file),
                                     msbuild_expand(msbuild, NULL, imported)));
    else if (is_word_in(name, "ImportGroup Choose When Otherwise"))
      read_properties(project, element);
    if (string_equal(name, "When"))
      break;
  }
  reader_ascend(msbuild->reader);
}

static void choose_configuration(Msbuild *msbuild, const XmlElement *root) {
  const char *chosen = NULL;
  EACH (group, root->children)
    EACH (item, group->children) {
      const char *name =
          string_equal(item->name, "ProjectConfiguration") ? xml_attribute(item, "Include") : NULL;
      if (name && (!chosen || (!ends_with(chosen, "x64") && ends_with(name, "x64"))))
        chosen = name;
    }
  Strings parts = strings_split(msbuild->reader->arena, chosen ? chosen : "Debug|x64", "|");
  for (uint32_t i = 0; i < parts.count && i < 2; i++)
    msbuild_set(msbuild, &msbuild->properties, i ? "Platform" : "Configuration", parts.items[i], root->line);
}

/* The nearest folder at or above the project's with a file that fits; else the project's own. */
static const char *folder_above_with(VisualProject *project, const char *pattern) {
  BuildReader *reader = project->msbuild.reader;
  for (const char *folder = project->msbuild.folder; path_inside(reader->project->root, folder) && folder[1];
       folder = path_folder(project->arena, folder))
    if (reader_glob(reader, folder, pattern).count)
      return folder;
  return project->msbuild.folder;
}

static MsbuildTable *definition_of(VisualProject *project, const char *kind) {
  MsbuildTable *table = map_get(&project->definitions, hash_string(kind));
  if (!table)
    map_put(project->arena, &project->definitions, hash_string(kind),
            table = NEW(project->arena, MsbuildTable));
  return table;
}

static bool is_set_to(VisualProject *project, const MsbuildTable *table, const char *name,
                      const char *value) {
  return equal_in_any_case(msbuild_get(&project->msbuild, table, name).text, value);
}

/* With a NULL prefix the value is a part of a command line, and otherwise a list. */
static void add_setting(VisualProject *project, Words *command, const MsbuildTable *table, const char *name,
                        const char *prefix) {
  MsbuildValue value = msbuild_get(&project->msbuild, table, name);
  Strings items =
      prefix ? strings_split(project->arena, value.text, ";\n") : command_split(project->arena, value.text);
  EACH (item, items) {
    const Trail *oldest = value.trail;
    while (oldest->before && strstr(oldest->before->written.text, item))
      oldest = oldest->before;
    item = trimmed(project->arena, item);
    if (*item)
      PUSH(project->arena, *command,
           (Word){arena_printf(project->arena, "%s%s", prefix ? prefix : "", item), oldest->written.from});
  }
}

static void add_if(VisualProject *project, Words *command, const MsbuildTable *table, const char *name,
                   const char *value, const char *flag) {
  if (is_set_to(project, table, name, value))
    PUSH(project->arena, *command,
         (Word){flag, msbuild_get(&project->msbuild, table, name).trail->written.from});
}

static void add_host_settings(VisualProject *project, Words *command, const MsbuildTable *item) {
  static const char *const packings[][2] = {{"1Byte", "-Zp1"}, {"2Bytes", "-Zp2"}, {"4Bytes", "-Zp4"}};
  add_setting(project, command, item, "PreprocessorDefinitions", "-D");
  add_setting(project, command, item, "UndefinePreprocessorDefinitions", "-U");
  add_setting(project, command, item, "AdditionalIncludeDirectories", "-I");
  add_setting(project, command, item, "ForcedIncludeFiles", "-FI");
  add_setting(project, command, item, "AdditionalOptions", NULL);
  add_if(project, command, item, "LanguageStandard", "stdcpp20", "-std:c++20");
  add_if(project, command, item, "LanguageStandard", "stdcpplatest", "-std:c++latest");
  add_if(project, command, item, "OpenMPSupport", "true", "-openmp");
  add_if(project, command, item, "CompileAs", "CompileAsCpp", "-xc++");
  for (size_t i = 0; i < COUNT_OF(packings); i++)
    add_if(project, command, item, "StructMemberAlignment", packings[i][0], packings[i][1]);
}

static void add_cuda_settings(VisualProject *project, Words *command, const MsbuildTable *item) {
  const MsbuildTable *host = definition_of(project, "ClCompile");
  add_setting(project, command, item, "Defines", "-D");
  if (!is_set_to(project, item, "UseHostDefines", "false"))
    add_setting(project, command, host, "PreprocessorDefinitions", "-D");
  add_setting(project, command, item, "Include", "-I");
  if (!is_set_to(project, item, "UseHostInclude", "false"))
    add_setting(project, command, host, "AdditionalIncludeDirectories", "-I");
  add_setting(project, command, item, "CodeGeneration", "-gencode=arch=");
  add_setting(project, command, item, "AdditionalOptions", NULL);
  add_setting(project, command, item, "AdditionalCompilerOptions", "-Xcompiler=");
  add_if(project, command, item, "GenerateRelocatableDeviceCode", "true", "-rdc=true");
  for (const char *const *flag = (const char *const[]){"-ptx", "-cubin", "-fatbin", "-optix-ir", NULL}; *flag;
       flag++)
    add_if(project, command, item, "NvccCompilation", *flag + 1, *flag);
}

static void add_compiles(VisualProject *project, const XmlElement *element, const char *names) {
  Msbuild *msbuild = &project->msbuild;
  Arena *arena = project->arena;
  MsbuildTable item = {.defaults = definition_of(project, element->name)};
  msbuild_assign_children(msbuild, &item, element);
  if (is_set_to(project, &item, "ExcludedFromBuild", "true"))
    return;
  bool is_cuda = string_equal(element->name, "CudaCompile");
  Provenance from = {msbuild->file, element->line};
  Words command = words_from(arena, strings_split(arena, is_cuda ? "nvcc -ccbin=cl -x=cu" : "cl", " "), from);
  (is_cuda ? add_cuda_settings : add_host_settings)(project, &command, &item);
  add_if(project, &command, &msbuild->properties, "CharacterSet", "Unicode", "-DUNICODE");
  Strings patterns = strings_split(arena, replace_all(arena, names, "\\", "/"), ";");
  EACH (pattern, patterns) {
    const char *named = file_find(msbuild->folder, pattern);
    Strings sources = strchr(pattern, '*') ? reader_glob(msbuild->reader, msbuild->folder, pattern)
                                           : (Strings){&named, 1, 0};
    EACH (source, sources) {
      const char *object = arena_printf(arena, "%s%s.obj", project->link.output, source);
      reader_add_step(msbuild->reader, (Step){.kind = STEP_COMPILE,
                                              .from = from,
                                              .output = object,
                                              .target = project->link.target,
                                              .source = source,
                                              .folder = msbuild->folder,
                                              .command = command});
      PUSH(arena, project->link.inputs, object);
    }
  }
}

static void read_groups(VisualProject *project, const char *kind) {
  Msbuild *msbuild = &project->msbuild;
  EACH (group, project->groups) {
    msbuild->file = group.file;
    if (!string_equal(group.element->name, kind) || !msbuild_applies(msbuild, group.element))
      continue;
    EACH (element, group.element->children) {
      const char *names = xml_attribute(element, "Include");
      if (!msbuild_applies(msbuild, element))
        continue;
      if (string_equal(kind, "ItemDefinitionGroup"))
        msbuild_assign_children(msbuild, definition_of(project, element->name), element);
      else if (names && is_word_in(element->name, "ClCompile CudaCompile"))
        add_compiles(project, element, msbuild_expand(msbuild, NULL, names));
      else if (names && string_equal(element->name, "ProjectReference"))
        PUSH(project->arena, project->link.inputs,
             file_find(msbuild->folder, msbuild_expand(msbuild, NULL, names)));
      project->link.has_gaps |= is_word_in(element->name, "CustomBuild Object") && names;
    }
  }
}

static void add_link(VisualProject *project) {
  const MsbuildTable *properties = &project->msbuild.properties;
  Step *link = &project->link;
  link->kind = is_set_to(project, properties, "ConfigurationType", "StaticLibrary")    ? STEP_ARCHIVE
               : is_set_to(project, properties, "ConfigurationType", "DynamicLibrary") ? STEP_SHARED
                                                                                       : STEP_EXECUTABLE;
  link->links_device = !is_set_to(project, definition_of(project, "CudaLink"), "PerformDeviceLink", "false");
  /* A solution may link more than the project names. */
  link->has_gaps |=
      reader_glob(project->msbuild.reader, folder_above_with(project, "*.sln"), "**/*.vcxproj").count > 1;
  reader_add_step(project->msbuild.reader, *link);
}

void read_msbuild(BuildReader *reader, Path file) {
  Arena *arena = reader->arena;
  VisualProject project = {.msbuild = {.reader = reader, .folder = path_folder(arena, file), .file = file},
                           .arena = arena};
  Msbuild *msbuild = &project.msbuild;
  const XmlElement *root = parse_file(&project, file);
  if (!root)
    return;
  const char *const given[][2] = {
      {"ProjectDir", arena_printf(arena, "%s/", msbuild->folder)},
      {"MSBuildProjectDirectory", msbuild->folder},
      {"SolutionDir", arena_printf(arena, "%s/", folder_above_with(&project, "*.sln"))},
      {"ProjectName", path_stem(arena, file)}};
  for (size_t i = 0; i < COUNT_OF(given); i++)
    msbuild_set(msbuild, &msbuild->properties, given[i][0], given[i][1], root->line);
  choose_configuration(msbuild, root);
  import_file(&project,
              file_find(folder_above_with(&project, "Directory.Build.props"), "Directory.Build.props"));
  import_file(&project, file);
  project.link = (Step){.from = {file, root->line},
                        .output = file,
                        .target = msbuild_get(msbuild, &msbuild->properties, "ProjectName").text};
  read_groups(&project, "ItemDefinitionGroup");
  read_groups(&project, "ItemGroup");
  add_link(&project);
}
