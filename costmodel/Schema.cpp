#include "costmodel/Fields.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace offload::costmodel {
namespace {

using llvm::json::Array;
using llvm::json::Object;

Object typed(llvm::StringRef Type) { return Object{{"type", Type}}; }
Object reference(llvm::StringRef Name) { return Object{{"$ref", ("#/$defs/" + Name).str()}}; }
Object listOf(Object Item) { return Object{{"type", "array"}, {"items", std::move(Item)}}; }

Object closed(Object Properties) {
  return Object{
      {"type", "object"}, {"additionalProperties", false}, {"properties", std::move(Properties)}};
}

Object figureSchema() {
  Object Full = closed(Object{{"value", reference("value")},
                              {"range", listOf(reference("value"))},
                              {"by_size", Object{{"additionalProperties", reference("value")}}},
                              {"source", typed("string")}});
  Full["required"] = Array{"value"};
  return Object{{"anyOf", Array{reference("value"), std::move(Full)}}};
}

Object sourceSchema() {
  Object Properties{{"kind", Object{{"enum", Array{"datasheet", "published", "measured", "derived",
                                                   "estimated"}}}},
                    {"devices", listOf(typed("string"))}};
  for (const char *Key : {"title", "url", "revision", "page", "date", "method", "reason"})
    Properties[Key] = reference("value");
  return closed(std::move(Properties));
}

void addField(Object &Properties, const Field &Field) {
  Object *Within = &Properties;
  const auto [Groups, Name] = llvm::StringRef(Field.Key).rsplit('.');
  for (const llvm::StringRef Group : llvm::split(Groups, '.')) {
    auto Entry = Within->try_emplace(Group, closed(Object{{"source", typed("string")}})).first;
    Within = Entry->second.getAsObject()->getObject("properties");
  }
  Object Schema = reference("figure");
  Schema["description"] = llvm::formatv("{0}. From {1} to {2}.", Field.Meaning,
                                        formatValue(Field.Plausible.Low, Field.Unit),
                                        formatValue(Field.Plausible.High, Field.Unit))
                              .str();
  (*Within)[Name] = std::move(Schema);
}

Object fileSchema(DescriptionKind Kind) {
  Object Properties{{"format", Object{{"const", DeviceFormat}}},
                    {"kind", Object{{"const", spelling(Kind)}}},
                    {"name", typed("string")},
                    {"title", typed("string")},
                    {"extends", typed("string")},
                    {"pci_ids", listOf(typed("string"))},
                    {"default_for", listOf(typed("string"))},
                    {"sources", Object{{"additionalProperties", reference("source")}}}};
  for (const Field &Field : fieldsOf(Kind))
    addField(Properties, Field);
  return closed(std::move(Properties));
}

} // namespace

std::string deviceSchema() {
  using enum DescriptionKind;
  const llvm::json::Value Schema =
      Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
             {"title", "A GPU, host or toolchain of offload-estimate"},
             {"anyOf", Array{fileSchema(Gpu), fileSchema(Host), fileSchema(Toolchain)}},
             {"$defs", Object{{"value", Object{{"type", Array{"string", "number", "boolean"}}}},
                              {"figure", figureSchema()},
                              {"source", sourceSchema()}}}};
  return llvm::formatv("{0:2}\n", Schema);
}

} // namespace offload::costmodel
