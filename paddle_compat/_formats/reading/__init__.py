"""Reads exported models, in ProgramDesc or PIR, into a Program and its weights."""

from .builder import UnsupportedOps
from .layout import ModelFiles, find_model, model_files
from .model import SavedModel
from .programs import read_program
from .weights import read_facts, read_folder, read_values, read_weights
