FROM python:3.14-slim
RUN useradd --create-home --uid 1000 splitscope
WORKDIR /app

COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN python -m compileall -q .

USER 1000
ENV HOME=/home/splitscope NUMBA_CACHE_DIR=/home/splitscope/.cache/numba
RUN python -c "import engine; engine.compile_kernels()"

EXPOSE 8501
CMD ["streamlit", "run", "app.py", "--server.address=0.0.0.0", "--server.headless=true"]
