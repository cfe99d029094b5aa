// Feeds libFuzzer's input to the parser that $OFFLOAD_FUZZ names. What one accepts must be safe
// to use, so it is also put to its next use.

#include "analyzer/driver/Config.h"
#include "analyzer/driver/Sizes.h"
#include "analyzer/frontend/commands/Translate.h"
#include "analyzer/ir/Dump.h"
#include "analyzer/ir/Serialize.h"
#include "analyzer/report/Report.h"
#include "analyzer/result/Json.h"
#include "costmodel/Units.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace offload;
using llvm::expectedToOptional;

namespace {

void readSizes(llvm::StringRef Text) {
  llvm::consumeError(driver::parseShare(Text).takeError());
  if (const auto Size = expectedToOptional(driver::parseParam(Text, {})))
    if (const auto Again = expectedToOptional(driver::parseSize(toString(Size->Value)));
        Again && *Again != Size->Value)
      abort();
}

void readUnits(llvm::StringRef Text) {
  using enum costmodel::Dimension;
  for (const auto Dim : {Count, Share, Flag, Bytes, ByteRate, FlopRate, Seconds, Hertz, Cycles})
    if (const auto Value = expectedToOptional(costmodel::parseValue(Text, Dim)))
      costmodel::formatValue(*Value, Dim);
}

void readConfig(llvm::StringRef Text) {
  llvm::consumeError(driver::parseConfig(Text.str(), "/project/config.yaml").takeError());
}

void readDatabase(llvm::StringRef Text) {
  // Response files would make a run depend on what the disk holds.
  if (Text.contains('@') || Text.contains("-opt"))
    return;
  if (const auto Builds = expectedToOptional(frontend::Database::parse(Text, "/project/db.json")))
    for (const frontend::BuildCommand &Build : Builds->commands())
      llvm::consumeError(frontend::translate(Build).takeError());
}

/// Mends the checksum after the first line, or no changed input would reach the parser.
std::string resealed(llvm::StringRef Bytes) {
  const auto [Magic, Rest] = Bytes.split('\n');
  const llvm::StringRef Body = Rest.substr(sizeof(uint64_t));
  std::string Sum(sizeof(uint64_t), 0);
  llvm::support::endian::write64le(Sum.data(), llvm::xxh3_64bits(Body));
  return (Magic + "\n" + Sum + Body).str();
}

void readSummary(llvm::StringRef Bytes) {
  if (const auto Unit = expectedToOptional(ir::deserialize(resealed(Bytes))))
    ir::dump(*Unit, llvm::nulls());
}

void readResult(llvm::StringRef Bytes) {
  using enum report::Format;
  result::Variants Others;
  if (const auto Saved = expectedToOptional(result::readJson(Bytes, &Others)))
    for (const auto As : {Text, Json, Html, Sarif, Markdown, Csv, CodeQuality})
      llvm::consumeError(report::render(*Saved, {.As = As, .All = true}, llvm::nulls(), Others));
}

} // namespace

// The libraries are not instrumented, and do not undo what their inline allocators poison.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_leaks=0";
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const std::map<std::string, void (*)(llvm::StringRef)> Parsers{
      {"sizes", readSizes},       {"units", readUnits},     {"config", readConfig},
      {"database", readDatabase}, {"summary", readSummary}, {"result", readResult}};
  const char *Name = getenv("OFFLOAD_FUZZ");
  Parsers.at(Name ? Name : "sizes")({reinterpret_cast<const char *>(Data), Size});
  return 0;
}
