//===- Page.cpp - What a report for people is made of ---------------------===//

#include "analyzer/report/Page.h"

#include "analyzer/report/Readable.h"
#include "analyzer/result/Names.h"

namespace offload::report {

std::string place(const Location &Where) {
  return Where ? Where.File.str() + ":" + std::to_string(Where.Line) : Where.File.str();
}

std::string Phrase::words() const {
  constexpr size_t MaxCodeLength = 200;
  if (Style != Tone::Code)
    return readable(Text);
  const std::string Code = withLinesOfTrips(Text);
  return Code.size() > MaxCodeLength ? Code.substr(0, MaxCodeLength) + "..." : Code;
}

std::string Phrase::spelled() const {
  const std::string Words = words(), Place = place(Where);
  return Words.empty() || Place.empty() ? Words + Place : Words + " (" + Place + ")";
}

void Table::prune() {
  for (size_t At = Columns.size(); At-- > 0;) {
    if (llvm::any_of(Rows, [&](const auto &Row) { return !Row[At].Text.empty() || Row[At].Where; }))
      continue;
    const auto Offset = static_cast<ptrdiff_t>(At);
    Columns.erase(Columns.begin() + Offset);
    for (std::vector<Phrase> &Row : Rows)
      Row.erase(Row.begin() + Offset);
  }
}

std::string printable(llvm::StringRef Text) {
  if (llvm::all_of(Text, llvm::isPrint))
    return Text.str();
  std::string Shown;
  for (const unsigned char C : result::validText(Text)) {
    if (C == '\t')
      Shown += "    ";
    else if (C < ' ' || C == 0x7F)
      Shown += "\\x" + llvm::utohexstr(C, /*LowerCase=*/true, /*Width=*/2);
    else
      Shown += static_cast<char>(C);
  }
  return Shown;
}

} // namespace offload::report
