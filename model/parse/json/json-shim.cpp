#include "model/parse/json/json-shim.h"

/* These checks are assertions on the use of the API, which an unoptimized build also applies to the input. */
#define SIMDJSON_DEVELOPMENT_CHECKS 0
#include <simdjson.h>

namespace ondemand = simdjson::ondemand;

static_assert (WG_JSON_PADDING >= simdjson::SIMDJSON_PADDING);

struct WgSimdjson
{
  ondemand::parser parser;
  std::vector<WgJsonNode> nodes;
  const char *text_end;
  bool has_escapes; /* otherwise keys and strings are used in place */
};

static std::string_view
trim_end (std::string_view text)
{
  while (!text.empty () && static_cast<unsigned char> (text.back ()) <= ' ')
    text.remove_suffix (1);
  return text;
}

/* The closing quote of a key is the last one before its value. */
static inline std::string_view
get_raw_key (ondemand::field &field)
{
  const char *start = field.key ().raw (), *end = field.value ().raw_json_token ().data ();

  while (*--end != '"')
    continue;
  return { start, static_cast<size_t> (end - start) };
}

static bool add_children (WgSimdjson &parser, ondemand::value value, unsigned max_depth);

/* Appends @value and its descendants. Inlined, so that only a nested container costs a call. */
[[gnu::always_inline]] static inline bool
add_node (WgSimdjson &parser, std::string_view key, ondemand::value value, unsigned max_depth)
{
  auto &nodes = parser.nodes;
  std::string_view text = value.raw_json_token ();
  WgJsonType type = WG_JSON_NUMBER;

  /* After unbalanced brackets, simdjson takes a comma in the padding for the start of another element. */
  if (text.data () >= parser.text_end)
    return false;
  text = trim_end (text);
  if (text.empty () || nodes.size () >= WG_MAX_JSON_NODES)
    return false;
  switch (text[0])
    {
    case '{':
    case '[':
      type = text[0] == '{' ? WG_JSON_OBJECT : WG_JSON_ARRAY;
      if (max_depth == 0 && simdjson::to_json_string (value).get (text))
        return false;
      break;
    case '"':
      type = WG_JSON_STRING;
      /* A string with an invalid escape sequence, such as a Windows path, retains its backslashes. */
      if (!parser.has_escapes || value.get_string ().get (text))
        text = text.substr (1, text.size () - 2);
      break;
    case 't':
    case 'f':
      type = WG_JSON_BOOLEAN;
      break;
    case 'n':
      type = WG_JSON_NULL;
      break;
    case ',':
    case ':':
    case '}':
    case ']':
      return false;
    default:
      break;
    }

  nodes.emplace_back () = {
    key.data (), text.data (), static_cast<unsigned> (key.size ()), static_cast<unsigned> (text.size ()),
    0,           type
  };
  return type < WG_JSON_ARRAY || max_depth == 0 || add_children (parser, value, max_depth - 1);
}

/* Appends the children of @value, which is the last node of @parser. */
static bool
add_children (WgSimdjson &parser, ondemand::value value, unsigned max_depth)
{
  auto &nodes = parser.nodes;
  size_t index = nodes.size () - 1;

  if (nodes[index].type == WG_JSON_OBJECT)
    {
      ondemand::object object;

      if (value.get_object ().get (object))
        return false;
      for (auto result : object)
        {
          ondemand::field field;
          std::string_view key;

          if (std::move (result).get (field))
            return false;
          if (!parser.has_escapes)
            key = get_raw_key (field);
          else if (field.unescaped_key ().get (key))
            return false;
          if (!add_node (parser, key, field.value (), max_depth))
            return false;
        }
    }
  else
    {
      ondemand::array array;

      if (value.get_array ().get (array))
        return false;
      for (auto result : array)
        {
          ondemand::value element;

          // NOLINTNEXTLINE(performance-move-const-arg): get() accepts only an rvalue
          if (std::move (result).get (element) || !add_node (parser, "", element, max_depth))
            return false;
        }
    }
  nodes[index].n_descendants = nodes.size () - index - 1;
  return true;
}

WgSimdjson *
wg_simdjson_new (void)
{
  return new WgSimdjson;
}

void
wg_simdjson_free (WgSimdjson *parser)
{
  delete parser;
}

const WgJsonNode *
wg_simdjson_parse (WgSimdjson *parser, const char *text, size_t length, unsigned max_depth)
{
  ondemand::document document;
  ondemand::value root;

  parser->nodes.clear ();
  parser->text_end = text + length;
  parser->has_escapes = std::memchr (text, '\\', length) != nullptr;
  if (parser->parser.iterate (text, length, length + WG_JSON_PADDING).get (document)
      || document.get_value ().get (root) || !add_node (*parser, "", root, max_depth))
    return nullptr;
  return parser->nodes.data ();
}
