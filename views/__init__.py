"""All that needs Streamlit: the visitor's state, the frame, and each page's widgets."""

from engine.base.jit import warm_up
from engine.base.limits import serve

# Here, since Streamlit can run a page without app.py, but no page runs without views.
serve()
warm_up()
