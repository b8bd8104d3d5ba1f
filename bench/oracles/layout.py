# Reads a JSON list of Python sources, and writes for each its tree without docstrings and without the annotations of
# undecorated functions, or null if it does not parse.
import ast
import json
import sys


class Strip(ast.NodeTransformer):
    def visit_Expr(self, node):
        is_prose = isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
        return None if is_prose and ">>>" not in node.value.value else self.generic_visit(node)

    def visit_FunctionDef(self, node):
        if not node.decorator_list:
            node.returns = None
            for each in ast.walk(node.args):
                if isinstance(each, ast.arg):
                    each.annotation = None
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef


def meaning(source):
    try:
        return ast.dump(Strip().visit(ast.parse(source)))
    except SyntaxError:
        return None


json.dump([meaning(source) for source in json.load(sys.stdin)], sys.stdout)
