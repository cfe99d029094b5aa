#include "analyzer/advice/rewrite/ScratchWriter.h"

#include "llvm/Support/FormatVariadic.h"

namespace offload::advice::rewrite {

static Lines defineThreadNumber() {
  return {"#include <stdlib.h>",
          "/* The number of this thread among those of all teams of a size. */",
          "#ifdef _OPENMP",
          "#include <omp.h>",
          "#define OFFLOAD_THREAD(size) (omp_get_team_num() * (long)(size) + omp_get_thread_num())",
          "#else",
          "#define OFFLOAD_THREAD(size) 0",
          "#endif"};
}

ScratchWriter::ScratchWriter(const plan::Kernel &Moved, llvm::ArrayRef<plan::Variable> Arrays,
                             Locals &Names, Patches &Files)
    : Groups(Names.freshName("teams", Moved.Loop.Index)) {
  const ir::CountedLoop &Form = *Moved.Loop->Loop;
  const unsigned Size = Moved.GroupSize;
  Files.define(*Moved.Loop.Fn, defineThreadNumber());
  Before.emplace_back("/* Each thread works in its own part of a block, whose size is limited. */");
  const std::string Trips =
      enclose(Form.Limit) + (Form.First == "0" ? "" : " - (long)" + enclose(Form.First));
  if (Moved.ThreadLoops == 1 && Form.StepsByOne && !Form.First.empty() && !Form.Limit.empty())
    Before.push_back(
        llvm::formatv("long {0} = ({1} + {2}L) / {3};", Groups, Trips, Size - 1, Size));
  else
    Before.push_back(llvm::formatv("long {0} = {1};", Groups, Moved.Groups));
  const std::string Room = Names.freshName("room", Moved.Loop.Index);
  const auto Sizes = llvm::map_range(
      Arrays, [](const plan::Variable &Array) { return "sizeof " + Array.Name->Text; });
  llvm::append_values(
      Before,
      llvm::formatv("const long {0} = ({1}L << 20) / ({2} * {3});", Room, Moved.ScratchBytes >> 20,
                    Size,
                    Arrays.size() == 1 ? *Sizes.begin() : "(" + llvm::join(Sizes, " + ") + ")")
          .str(),
      llvm::formatv("if ({0} > {1}) {0} = {1};", Groups, Room).str());
  Before.push_back(llvm::formatv("if ({0} < 1) {0} = 1;", Groups));
  for (const plan::Variable &Array : Arrays) {
    const ir::Named &Name = *Array.Name;
    auto Fresh = [&](const char *Aspect) {
      return Names.freshName(stemOf(Name, Aspect), Moved.Loop.Index);
    };
    const std::string Block = Fresh("block"), Count = Fresh("count"), Total = Fresh("total");
    llvm::append_values(
        Before,
        llvm::formatv("const long {0} = sizeof {1} / sizeof *{1}, {2} = {3} * {4} * {0};", Count,
                      Name.Text, Total, Groups, Size)
            .str(),
        allocationOf(Name, Block, Total));
    Items.push_back(Block + "[0:" + Total + "]");
    InBody.push_back(llvm::formatv("{0} = {1} + OFFLOAD_THREAD({2}) * {3};",
                                   declarationOf(Name, Parts.emplace_back(Fresh("own"))), Block,
                                   Size, Count));
    After.push_back("free(" + Block + ");");
  }
}

} // namespace offload::advice::rewrite
