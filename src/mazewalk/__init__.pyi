from ._drawing.drawing import Drawing as Drawing
from ._drawing.drawing import draw as draw
from ._drawing.explanation import Explanation as Explanation
from ._drawing.explanation import explain as explain
from ._engines import engine as engine
from ._formats.loading import load as load
from ._formats.loading import load_all as load_all
from ._formats.loading import parse as parse
from ._formats.saving import save as save
from ._generate import generate as generate
from ._model.coordinates import Frame as Frame
from ._model.maze import Maze as Maze
from ._model.moves import Moves as Moves
from ._model.route import Route as Route
from ._search.cost_map import cost_map as cost_map
from ._search.diagnose import Diagnosis as Diagnosis
from ._search.diagnose import diagnose as diagnose
from ._search.inflate import inflate as inflate
from ._search.solve import solve as solve
from ._search.solve_many import solve_many as solve_many
from ._search.step_map import step_map as step_map
from ._search.trace import Event as Event
from ._search.trace import trace as trace
from ._support.errors import MazeError as MazeError
from ._support.errors import MazeWarning as MazeWarning

__version__: str
