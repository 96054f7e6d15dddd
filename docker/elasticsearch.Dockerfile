FROM elasticsearch:8.19.20
RUN bin/elasticsearch-plugin install --batch analysis-kuromoji
USER 1000:0
