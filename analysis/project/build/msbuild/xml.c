#include "analysis/project/build/msbuild/xml.h"

#include "base/buffer.h"
#include "base/strings.h"

#include <expat.h>

typedef struct {
  Arena *arena;
  XML_Parser parser;
  XmlElement *open;
  Buffer text;
} Builder;

static void on_start(void *data, const char *name, const char **attributes) {
  Builder *builder = data;
  XmlElement *element = NEW(builder->arena, XmlElement);
  *element = (XmlElement){.name = arena_strdup(builder->arena, name),
                          .parent = builder->open,
                          .line = (uint32_t)XML_GetCurrentLineNumber(builder->parser)};
  for (; *attributes; attributes++)
    PUSH(builder->arena, element->attributes, arena_strdup(builder->arena, *attributes));
  PUSH(builder->arena, builder->open->children, element);
  builder->open = element;
  buffer_release(&builder->text);
}

static void on_end(void *data, const char *name) {
  Builder *builder = data;
  builder->open->text = trimmed(builder->arena, buffer_finish(&builder->text, builder->arena));
  builder->open = builder->open->parent;
}

static void on_text(void *data, const char *text, int length) {
  buffer_append(&((Builder *)data)->text, text, (size_t)length);
}

const XmlElement *xml_parse(Arena *arena, const char *text) {
  XmlElement *document = NEW(arena, XmlElement);
  Builder builder = {arena, XML_ParserCreate("UTF-8"), document, {0}};
  XML_SetUserData(builder.parser, &builder);
  XML_SetElementHandler(builder.parser, on_start, on_end);
  XML_SetCharacterDataHandler(builder.parser, on_text);
  bool is_sound = XML_Parse(builder.parser, text, (int)strlen(text), true) == XML_STATUS_OK;
  XML_ParserFree(builder.parser);
  buffer_release(&builder.text);
  return is_sound ? document->children.items[0] : NULL;
}

const char *xml_attribute(const XmlElement *element, const char *name) {
  for (uint32_t i = 0; i + 1 < element->attributes.count; i += 2)
    if (string_equal(element->attributes.items[i], name))
      return element->attributes.items[i + 1];
  return NULL;
}
