#include "core/check/perm_mask.hpp"
#include "tests/support/support.hpp"

namespace {
std::string visible_text(const Masks& masks, Stream stream) {
  return perm_mask_text(Visibility::from(
      masks.size(), [&](int row, int column) { return !masks.sees(stream, row, column); }));
}
const std::string order_2341 = "1000/1111/1011/1001";
}  // namespace

TEST_CASE("the paper's order gives the paper's masks") {
  const Masks masks(order_from("3,2,4,1"), 4, Recipe::paper);
  CHECK(visible_text(masks, Stream::content) == "1111/0110/0010/0111");
  CHECK(visible_text(masks, Stream::query) == "0111/0010/0000/0110");
  CHECK(perm_mask_text(masks.visibility()) == "1000/1101/1111/1001");
  CHECK(masks.reason(Stream::query, 1, 2) == Reason::earlier_step);
  CHECK(masks.reason(Stream::query, 1, 0) == Reason::later_step);
  CHECK(masks.reason(Stream::query, 1, 1) == Reason::own_answer);
}

TEST_CASE("an order is not taken for its ranks") {
  CHECK(perm_mask_text(Masks(order_from("2,3,4,1"), 4, Recipe::paper).visibility()) == order_2341);
  CHECK(joined_from_one(order_from("3,2,4,1").ranks()) == "4,2,1,3");
}

TEST_CASE("partial prediction under both recipes") {
  const Order order = order_from("3,5,1,4,2");
  const Masks paper(order, 2, Recipe::paper);
  CHECK(joined_from_one(paper.targets()) == "4,2");
  CHECK(visible_text(paper, Stream::content) == "10101/11111/00100/10111/00101");
  CHECK(visible_text(paper, Stream::query) == "00000/10111/00000/10101/00000");
  const Masks released(order, 2, Recipe::released);
  CHECK(perm_mask_text(released.visibility()) == "01010/01000/01010/01010/01010");
  CHECK(Masks(order_from("1,3,5,4,2"), 2, Recipe::released).visibility() == released.visibility());
}

TEST_CASE("the released recipe orders separators like targets, and never predicts them") {
  const Masks masks(order_from("4,1,2,5,3"), 3, Recipe::released, {3, 4});
  CHECK(joined_from_one(masks.targets()) == "2,3");
  CHECK(perm_mask_text(masks.visibility()) == "01111/01101/00100/01101/00100");
}

TEST_CASE("orders are read as people write them") {
  for (const char* text : {"3,2,4,1", "3->2->4->1", "3→2→4→1", "[3, 2, 4, 1]", "(3,2,4,1)",
                           "3 2 4 1", "3，2，4，1", "３、２、４、１"}) {
    CHECK(Order::parse(text, 4).positions() == std::vector{2, 1, 3, 0});
  }
  CHECK(Order::parse("reverse", 3) == order_from("3,2,1"));
  CHECK(Order::parse("random", 30, 7) == Order::parse("random", 30, 7));
  CHECK(Order::parse("random", 30, 7) != Order::parse("random", 30, 8));
  CHECK_REFUSED(Order::parse("2,1,3,0", 4), "Did you mean 3,2,4,1");
  CHECK_REFUSED(Order::parse("1,2,2,4", 4), "repeats 2");
  CHECK_REFUSED(Order::parse("1,2,5,4", 4), "has 5 but lacks 3");
  CHECK_REFUSED(Order::parse("1,2,4", 4), "3 is missing");
  CHECK_REFUSED(Order::parse("1,two", 2), "\"two\"");
  CHECK_REFUSED(Order::parse("1,-2147483648", 2), "count from 1");
}

TEST_CASE("next and previous walk through every permutation") {
  Order order = Order::left_to_right(4);
  for (std::uint64_t index = 0; index < 24; ++index, order = order.next()) {
    CHECK(order.dictionary_index() == index);
    CHECK(order.next().previous() == order);
  }
  CHECK(order == Order::left_to_right(4));
  CHECK(order_from("3,4,5,1,2").moved(Position{1}, Step{0}) == order_from("2,3,4,5,1"));
}

TEST_CASE("masks are read as people have them") {
  const std::string text = GENERATE(
      as<std::string>{}, "[[1,0,0,0],[1,1,1,1],[1,0,1,1],[1,0,0,1]]",
      "torch.Size([1, 4, 4])\ntensor([[[1., 0., 0., 0.],\n [1., 1., 1., 1.],\n [1., 0., 1., 1.],\n "
      "[1., 0., 0., 1.]]], device='cuda:0', dtype=torch.float16)",
      "[[ True False False False]\n [ True  True  True  True]\n [ True False  True  True]\n [ True "
      "False False  True]]",
      "<tf.Tensor: shape=(4, 4, 1), dtype=int32, "
      "numpy=array([[[1],[0],[0],[0]],[[1],[1],[1],[1]],[[1],[0],[1],[1]],[[1],[0],[0],[1]]], "
      "dtype=int32)>",
      "\xEF\xBB\xBFMask of layer 3\r\n1;0;0;0\r\n1,0;1;1;1\r\n\r\n1;0;1;1\r\n1;0;0;\"1\"\r\n",
      ",0,1,2,3\n0,1,0,0,0\n1,1,1,1,1\n2,1,0,1,1\n3,1,0,0,1\n",
      "\ta\tb\tc\td\na\t1\t0\t0\t0\nb\t1\t1\t1\t1\nc\t1\t0\t1\t1\nd\t1\t0\t0\t1",
      "1000/1111/1011/1001\n", " 1 0 0 0 / 1 1 1 1 / 1 0 1 1 / 1 0 0 1\r\n\n",
      "{'input_ids': tensor([[5, 6, 7, 8]]), 'mask': "
      "tensor([[[1,0,0,0],[1,1,1,1],[1,0,1,1],[1,0,0,1]]])}",
      "{'target_mapping': [[0,1],[1,0]], 'perm_mask': [[1,0,0,0],[1,1,1,1],[1,0,1,1],[1,0,0,1]]}",
      ">>> perm_mask[[0]]\ntensor([[1,0,0,0],[1,1,1,1],[1,0,1,1],[1,0,0,1]])",
      "[(1,0,0,0),(1,1,1,1),(1,0,1,1),(1,0,0,1)]",
      "[[np.int64(1), np.False_, 0, 0], [np.True_,1,1,1],[1,0,1,1],[1,0,0,np.float32(1.0)]]",
      "[tensor([1,0,0,0], device='cuda:0'), tensor([1,1,1,1]), array([1,0,1,1], dtype=int8), "
      "tensor([1,0,0,1])]",
      "tensor([1., 0., 0., 0.], "
      "grad_fn=<Select>)\ntensor([1,1,1,1])\ntensor([1,0,1,1])\ntensor([1,0,0,1])",
      ",436,87,9,23\n436,1,0,0,0\n87,1,1,1,1\n9,1,0,1,1\n23,1,0,0,1",
      ",a,;,b,c\na,1,0,0,0\n;,1,1,1,1\nb,1,0,1,1\nc,1,0,0,1",
      "  2010  ,  a  .\n2010  1  0  0  0\n,  1  1  1  1\na  1  0  1  1\n.  1  0  0  1",
      "order 2,3,4,1\n1,0,0,0\n1,1,1,1\n1,0,1,1\n1,0,0,1",
      "4 x 4 mask\norder 2 3 4 1\n1 0 0 0\n1 1 1 1\n1 0 1 1\n1 0 0 1",
      "１，０，０，０\n1,1,1,1\n1,0,1,1\n1,0,0,1",
      "1.000000e+00 0.000000e+00 0 0\n1 1 1 1\n1 0 1 1\n1 0 0 1",
      "[1, 0, 0, 0],\n[1, 1, 1, 1],\n[1, 0, 1, 1],\n[1, 0, 0, 1]",
      "-inf,0,0,-0.0\n-1e9,-inf,-10000,-3.4028e+38\n-inf,0,-inf,-inf\n-inf,0,0,-inf",
      std::string(
          "\xFF\xFE"
          "1\0000\0000\0000\0/\0001\0001\0001\0001\0/\0001\0000\0001\0001\0/\0001\0000\0000\0001\0",
          40));
  CAPTURE(text);
  CHECK(perm_mask_text(read_mask(text).visibility) == order_2341);
}

TEST_CASE("NumPy's files are read in any type and layout") {
  for (const std::string name : {"bool", "batch-of-one", "column-major", "additive"}) {
    const std::string bytes = contents(fixture("masks/" + name + ".npy"));
    CHECK(perm_mask_text(read_mask(bytes).visibility) == order_2341);
    CHECK_REFUSED(read_mask(bytes.substr(0, bytes.size() - 1)), "ends before");
  }
}

TEST_CASE("an additive mask means the same whatever ones mean, and comes with a warning") {
  const ReadMask mask = read_mask("0,-inf\n0,0", Ones::visible);
  CHECK(perm_mask_text(mask.visibility) == "01/00");
  CHECK_HAS(in_english(mask.notes.at(0)), "transformers would treat those hidden cells as visible");
}

TEST_CASE("a broken mask is refused with the cause and the place") {
  CHECK_REFUSED(read_mask("tensor([[1., 0., ..., 0.],\n ...,\n [1., 1., ..., 1.]])"),
                "set_printoptions");
  CHECK_REFUSED(read_mask("[[1,0,0],[1,1],[1,0,1]]"), "Row 2 of the mask has 2 values");
  CHECK_REFUSED(read_mask("1,0,0\n1,1\n1,0,1"), "Row 2");
  CHECK_REFUSED(read_mask("[[1,0],[nan,1]]"), "NaN at row 2, column 1");
  CHECK_REFUSED(read_mask("1,0\n0.5,1"), "0.5 at row 2");
  CHECK_REFUSED(read_mask("1,x\n0,1"), "line 1, column 2");
  CHECK_REFUSED(read_mask("[[[1,0],[0,1]],[[1,0],[0,1]]]"), "batch");
  CHECK_REFUSED(read_mask("[[1,0],[0,1]"), "closing bracket");
  CHECK_REFUSED(read_mask(std::string(100000, '[')), "nested");
  CHECK_REFUSED(read_mask(""), "no mask");
  CHECK_REFUSED(read_mask("step 0\n[[1,1],[0,1]]\nstep 1\n[[0,0],[0,0]]\n"), "lines 2 and 4");
  CHECK_REFUSED(read_mask("0,0\n0,1,1\n0,1,1"), "Row 2");
  CHECK_REFUSED(read_mask("\x80\x02"), "pickle");
  CHECK_REFUSED(read_mask(";a;b\na;1;0\nb\n"), "line 2");
  CHECK_REFUSED(read_mask("#N/A,0,0\n1,1,1\n1,0,1"), "\"#N/A\" at line 1, column 1");
  CHECK_REFUSED(read_mask(",0,0\n1,1,1\n1,0,1"), "empty cell at line 1, column 1");
  CHECK_REFUSED(check_mask_size(Visibility(6), 4), "<sep> <cls>");
}
