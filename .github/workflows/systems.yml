# The README's two commands, on the systems that learners have.
name: Systems
on: [push, pull_request]
permissions:
  contents: read
jobs:
  course:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python course.py setup
      - name: Start the course, and ask it for a lesson
        run: |
          python course.py --no-browser --port=8899 --IdentityProvider.token=ci &
          curl --fail --silent --show-error --retry 60 --retry-delay 2 --retry-connrefused \
            "http://127.0.0.1:8899/api/contents/00_start_here.ipynb?content=0&token=ci"
          curl --fail --request POST "http://127.0.0.1:8899/api/shutdown?token=ci"
          wait
      - run: python course.py test
