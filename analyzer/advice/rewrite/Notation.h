//===- Notation.h - What OpenMP can say at each place of the source -------===//

#pragma once

#include "analyzer/advice/rewrite/Loop.h"
#include "analyzer/advice/rewrite/Spelling.h"

namespace offload::advice::rewrite {

/// A scope or an update, ready to be written.
struct DataText {
  ir::Statements Around;
  Item Named;
  std::string OnlyIf;
};

class SourceNotation : public plan::Notation {
public:
  SourceNotation(ir::Syntax &Source, llvm::ArrayRef<Subject> Subjects);

  /// Each gives the text, or why there is none.
  const std::variant<LoopText, plan::Refusal> &read(const plan::FunctionLayout &Layout,
                                                    const plan::Kernel &Loop);
  std::variant<DataText, std::string> read(const plan::FunctionLayout &Layout,
                                           const plan::DataScope &Scope);
  std::variant<DataText, std::string> read(const plan::FunctionLayout &Layout,
                                           const plan::Update &Copy);

  /// Only for a kernel that has passed check().
  const LoopText &textOf(const plan::FunctionLayout &Layout, const plan::Kernel &Loop) {
    return std::get<LoopText>(read(Layout, Loop));
  }

  std::optional<plan::Refusal> check(const plan::FunctionLayout &Layout,
                                     const plan::Kernel &Loop) override {
    return failureOf(read(Layout, Loop));
  }
  std::optional<std::string> check(const plan::FunctionLayout &Layout,
                                   const plan::DataScope &Scope) override {
    return failureOf(read(Layout, Scope));
  }
  std::optional<std::string> check(const plan::FunctionLayout &Layout,
                                   const plan::Update &Copy) override {
    return failureOf(read(Layout, Copy));
  }
  bool namesItsArrays(const plan::FunctionLayout &Layout, const plan::Kernel &Loop) override;

  std::vector<int64_t> valuesSent(const plan::FunctionLayout &Layout,
                                  const plan::Kernel &Loop) override;
  plan::Group usedIn(const plan::FunctionLayout &Layout, const plan::Stretch &Code,
                     const plan::Group &Arrays) override;
  plan::Group usedAfter(const plan::FunctionLayout &Layout, const plan::DataScope &Scope,
                        const plan::Group &Arrays) override;
  bool areApart(const plan::Stretch &First, const plan::Stretch &Second) override;

  /// The text of \p File after blankComments.
  llvm::StringRef codeOf(llvm::StringRef File);

  ir::Syntax &Source;

private:
  template <class Text, class Why>
  static std::optional<Why> failureOf(const std::variant<Text, Why> &Read) {
    return Read.index() == 0 ? std::nullopt : std::optional(std::get<Why>(Read));
  }
  std::optional<ir::Statements> statementsOver(const plan::Stretch &Code);
  plan::Group usedOver(const Location &At, ir::TextRange Over, const plan::Group &Arrays);
  bool canExitEarly(const plan::FunctionLayout &Layout, const plan::DataScope &Scope,
                    const ir::Statements &Around);
  Speller spellerAt(const plan::FunctionLayout &Layout, Location Where, unsigned Offset);

  llvm::StringMap<std::vector<const ir::Call *>> Calls;
  llvm::StringMap<std::string> CodeByFile;
  std::map<const ir::Node *, std::variant<LoopText, plan::Refusal>> Loops;
};

} // namespace offload::advice::rewrite
