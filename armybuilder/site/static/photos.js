// Sends the photos that were chosen one by one, each with its caption and progress. One that fails stays in the list.
const uploadForm = document.getElementById("upload");
const fileField = uploadForm.elements.file;
const sendButton = uploadForm.querySelector(".primary");
const chosenList = document.getElementById("chosen");
// For each item of that list: its file, and the key that makes sending it twice safe.
const chosenPhotos = new Map();

function showFault(item, message) {
  Object.assign(item.querySelector(".bad"), { textContent: message, hidden: !message });
}

async function drawThumbnail(canvas, file) {
  try {
    const image = await createImageBitmap(file, { resizeWidth: 2 * canvas.width });
    const side = Math.min(image.width, image.height);
    const corner = [(image.width - side) / 2, (image.height - side) / 2];
    canvas.getContext("2d").drawImage(image, ...corner, side, side, 0, 0, canvas.width, canvas.height);
    image.close();
  } catch {
    // The server says what is wrong with it.
  }
}

function dropPhoto(item) {
  chosenPhotos.delete(item);
  item.remove();
  fileField.required = !chosenPhotos.size;
}

function sendPhoto(item, { file, key }) {
  const body = new FormData();
  body.append("caption", item.querySelector("input").value);
  body.append("file", file);
  const progress = item.querySelector("progress");
  const request = new XMLHttpRequest();
  request.open("POST", uploadForm.dataset.url);
  request.responseType = "json";
  request.setRequestHeader("X-CSRFToken", cookie("csrftoken"));
  request.setRequestHeader("Idempotency-Key", key);
  request.setRequestHeader("Accept-Language", document.documentElement.lang);
  request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
  Object.assign(progress, { value: 0, hidden: false });
  showFault(item, "");
  return new Promise((resolve) => {
    request.onloadend = () => {
      progress.hidden = true;
      if (request.status === 201) dropPhoto(item);
      else showFault(item, request.response?.error?.message ?? uploadForm.dataset.offline);
      resolve();
    };
    request.send(body);
  });
}

async function redrawAlbum() {
  try {
    const page = new DOMParser().parseFromString(await (await fetch(location.pathname)).text(), "text/html");
    document.getElementById("album").replaceWith(page.getElementById("album") ?? document.getElementById("album"));
  } catch {
    // The photos that failed say so.
  }
}

fileField.multiple = true;
document.getElementById("one-caption").hidden = true;
fileField.addEventListener("change", async () => {
  const added = [...fileField.files].map((file) => {
    const item = document.getElementById("chosen-photo").content.firstElementChild.cloneNode(true);
    item.querySelector("span").textContent = file.name;
    item.querySelector("button").addEventListener("click", () => dropPhoto(item));
    chosenPhotos.set(item, { file, key: freshKey() });
    chosenList.append(item);
    return [item, file];
  });
  fileField.value = "";
  fileField.required = !chosenPhotos.size;
  // One at a time, for a phone's memory.
  for (const [item, file] of added) await drawThumbnail(item.querySelector("canvas"), file);
});

uploadForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  event.stopPropagation();
  sendButton.disabled = true;
  for (const [item, photo] of chosenPhotos) {
    if (photo.file.size > Number(uploadForm.dataset.most)) showFault(item, uploadForm.dataset.tooLarge);
    else await sendPhoto(item, photo);
  }
  await redrawAlbum();
  sendButton.disabled = false;
});

addEventListener("beforeunload", (event) => sendButton.disabled && event.preventDefault());
