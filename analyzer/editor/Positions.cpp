#include "analyzer/editor/Positions.h"

namespace offload::editor {

Positions::Positions(llvm::StringRef Text, llvm::StringRef Encoding)
    : Text(Text), Encoding(Encoding), LineStarts{0} {
  for (size_t End = Text.find('\n'); End != llvm::StringRef::npos; End = Text.find('\n', End + 1))
    LineStarts.push_back(End + 1);
}

/// A character's whole width goes to its first byte.
int64_t Positions::width(char Byte) const {
  const int Length = llvm::countl_one(static_cast<unsigned char>(Byte));
  if (Encoding == "utf-8")
    return 1;
  if (Length == 1)
    return 0;
  return Length == 4 && Encoding == "utf-16" ? 2 : 1;
}

llvm::json::Object Positions::at(size_t Offset) const {
  const auto Line = llvm::upper_bound(LineStarts, Offset) - LineStarts.begin() - 1;
  int64_t Character = 0;
  for (const char Byte : Text.slice(LineStarts[Line], Offset))
    Character += width(Byte);
  return llvm::json::Object{{"line", Line}, {"character", Character}};
}

llvm::json::Object Positions::range(size_t Begin, size_t End) const {
  return llvm::json::Object{{"start", at(Begin)}, {"end", at(End)}};
}

size_t Positions::offsetOf(const llvm::json::Object *Position) const {
  const auto Line = static_cast<size_t>(Position ? Position->getInteger("line").value_or(0) : 0);
  if (!Position || Line >= LineStarts.size())
    return Text.size();
  size_t Offset = LineStarts[Line];
  const size_t End = endOfLine(Offset);
  for (int64_t Left = Position->getInteger("character").value_or(0);
       Offset < End && (Left > 0 || width(Text[Offset]) == 0); ++Offset)
    Left -= width(Text[Offset]);
  return Offset;
}

} // namespace offload::editor
