"""Objects that bend and ring: their modes, their deformation, touching them, and their sound."""

from ._contact import Contact, Solid, Touch
from ._model import Material, Model, build, write_wav
from ._stepper import Crossings, Stepper, SurfacePoints

__all__ = ["Contact", "Crossings", "Material", "Model", "Solid", "Stepper", "SurfacePoints", "Touch", "build",
           "write_wav"]
