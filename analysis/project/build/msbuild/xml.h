#pragma once
#include "base/list.h"

typedef struct XmlElement {
  const char *name;
  const char *text;   /* its own, without its children's */
  Strings attributes; /* names and values in turn */
  LIST(struct XmlElement *) children;
  struct XmlElement *parent;
  uint32_t line;
} XmlElement;

/* The root of a document in UTF-8, whatever it declares; NULL if it is not well formed. */
const XmlElement *xml_parse(Arena *arena, const char *text);
const char *xml_attribute(const XmlElement *element, const char *name); /* NULL if there is none */
