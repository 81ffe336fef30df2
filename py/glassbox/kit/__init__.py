"""What a sim is made of. A sim imports all that it needs from here."""

from glassbox.data.bundled import csv_table
from glassbox.data.dataset import Array, Dataset, Needs
from glassbox.data.files import data_file, packaged
from glassbox.data.penguins import penguins
from glassbox.kit import baseline, charts
from glassbox.kit.cache import cached
from glassbox.kit.events import (
    Back,
    Command,
    Drag,
    Enter,
    Event,
    Hover,
    Pick,
    Play,
    Press,
    Remove,
    Reset,
    RestoreData,
    Set,
    Step,
    Stroke,
    Tap,
    Type,
)
from glassbox.kit.exercise import Exercise
from glassbox.kit.formulas import agree
from glassbox.kit.loop import Loop
from glassbox.kit.marks import (
    Area,
    Boxes,
    Color,
    Contours,
    Dots,
    Extent,
    Heat,
    Labels,
    Line,
    Mark,
    Named,
    Ramp,
    Segments,
    Shade,
    Shape,
    Tiles,
    finite,
)
from glassbox.kit.parts.bars import Bars
from glassbox.kit.parts.cells import Cells
from glassbox.kit.parts.curves import TEST, TRAIN, curves, error_axis, scatter, share_axis
from glassbox.kit.parts.drawing import Drawing
from glassbox.kit.parts.history import History
from glassbox.kit.parts.plane import Plane
from glassbox.kit.rows import Rows, Simulated, Tabled, shapes
from glassbox.kit.run import Run
from glassbox.kit.scene import (
    Axis,
    Block,
    Button,
    Control,
    Controls,
    Crowd,
    Equation,
    Field,
    Note,
    Panel,
    Pen,
    Scene,
    Tab,
    Table,
)
from glassbox.kit.settings import Settings
from glassbox.kit.sim import Level, Pace, Readout, Sim, State
from glassbox.kit.specs import Choice, Number, Toggle, Values, Words, seed
from glassbox.kit.text import Layer, Text
from glassbox.kit.tokens import Links, Tokens
from glassbox.kit.tour import Beat, Choose, Place, Tour, part
from glassbox.kit.typed import TextBox
from glassbox.words.lists import listed
from glassbox.words.markup import tint
from glassbox.words.numbers import denoised, number

__all__ = [
    "TEST",
    "TRAIN",
    "Area",
    "Array",
    "Axis",
    "Back",
    "Bars",
    "Beat",
    "Block",
    "Boxes",
    "Button",
    "Cells",
    "Choice",
    "Choose",
    "Color",
    "Command",
    "Contours",
    "Control",
    "Controls",
    "Crowd",
    "Dataset",
    "Dots",
    "Drag",
    "Drawing",
    "Enter",
    "Equation",
    "Event",
    "Exercise",
    "Extent",
    "Field",
    "Heat",
    "History",
    "Hover",
    "Labels",
    "Layer",
    "Level",
    "Line",
    "Links",
    "Loop",
    "Mark",
    "Named",
    "Needs",
    "Note",
    "Number",
    "Pace",
    "Panel",
    "Pen",
    "Pick",
    "Place",
    "Plane",
    "Play",
    "Press",
    "Ramp",
    "Readout",
    "Remove",
    "Reset",
    "RestoreData",
    "Rows",
    "Run",
    "Scene",
    "Segments",
    "Set",
    "Settings",
    "Shade",
    "Shape",
    "Sim",
    "Simulated",
    "State",
    "Step",
    "Stroke",
    "Tab",
    "Table",
    "Tabled",
    "Tap",
    "Text",
    "TextBox",
    "Tiles",
    "Toggle",
    "Tokens",
    "Tour",
    "Type",
    "Values",
    "Words",
    "agree",
    "baseline",
    "cached",
    "charts",
    "csv_table",
    "curves",
    "data_file",
    "denoised",
    "error_axis",
    "finite",
    "listed",
    "number",
    "packaged",
    "part",
    "penguins",
    "scatter",
    "seed",
    "shapes",
    "share_axis",
    "tint",
]
