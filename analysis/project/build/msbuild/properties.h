/* MSBuild's properties, metadata and conditions. Names are the same in any letter case. */
#pragma once
#include "analysis/project/build/msbuild/xml.h"
#include "analysis/project/build/reader.h"

typedef struct {
  const char *text;
  const Trail *trail;
} MsbuildValue;

typedef struct MsbuildTable {
  Map values;
  const struct MsbuildTable *defaults;
} MsbuildTable;

typedef struct {
  BuildReader *reader;
  const char *folder; /* the project's */
  Path file;          /* the one that is being read */
  MsbuildTable properties;
} Msbuild;

MsbuildValue msbuild_get(const Msbuild *msbuild, const MsbuildTable *table,
                         const char *name); /* "" if not set */
void msbuild_set(Msbuild *msbuild, MsbuildTable *table, const char *name, const char *text, uint32_t line);
/* Replaces $(property) and, from `metadata` if there is any, %(name). */
const char *msbuild_expand(Msbuild *msbuild, const MsbuildTable *metadata, const char *text);
bool msbuild_applies(Msbuild *msbuild, const XmlElement *element); /* by its Condition */
void msbuild_assign_children(Msbuild *msbuild, MsbuildTable *table, const XmlElement *element);
